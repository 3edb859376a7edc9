/** Entities, rules and the room that replicates them. No sockets, no threads. */
module dev.evenkeel.world {
    requires static org.jspecify;
    requires transitive dev.evenkeel.core;
    requires transitive dev.evenkeel.protocol;

    exports dev.evenkeel.world;
}
