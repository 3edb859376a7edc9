/** Fixed step, bursts, a level scheduler and a newest-only outbox, for any game loop. */
@SuppressWarnings("module") // The modules that share the internals are built after this one.
module dev.evenkeel.core {
    requires static org.jspecify;

    exports dev.evenkeel.outbox;
    exports dev.evenkeel.time;
    exports dev.evenkeel.turns;
    exports dev.evenkeel.core.internal to
            dev.evenkeel.world,
            dev.evenkeel.client,
            dev.evenkeel.testkit,
            dev.evenkeel.server,
            dev.evenkeel.creatures;
}
