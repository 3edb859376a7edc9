/** A replica of a room's world, with interpolation, prediction and reconnection. */
module dev.evenkeel.client {
    requires static org.jspecify;
    requires transitive dev.evenkeel.core;
    requires transitive dev.evenkeel.protocol;
    requires java.net.http;

    exports dev.evenkeel.client;
}
