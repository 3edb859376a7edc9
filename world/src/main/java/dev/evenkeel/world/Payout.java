package dev.evenkeel.world;

/** What an entity does with a burst. */
@FunctionalInterface
public interface Payout {
    /** Takes the amount earned since the last burst, which is at least 1. */
    void pay(long self, long amount);
}
