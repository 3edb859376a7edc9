/** A room and its clients joined by simulated links, for testing games. */
module dev.evenkeel.testkit {
    requires static org.jspecify;
    requires transitive dev.evenkeel.client;
    requires transitive dev.evenkeel.world;

    exports dev.evenkeel.testkit;
}
