/** Behaviors made of conditions and actions, for creatures that take turns thinking. */
module dev.evenkeel.creatures {
    requires static org.jspecify;
    requires transitive dev.evenkeel.world;

    exports dev.evenkeel.creatures;
}
