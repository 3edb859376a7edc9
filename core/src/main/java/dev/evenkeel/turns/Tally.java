package dev.evenkeel.turns;

import dev.evenkeel.time.Clock;

/** Counts the turns of the tasks that have one name and one cost, at the price of one decrement each. */
final class Tally {
    /** A prime, so that samples do not keep falling on the same tasks. */
    private static final int TURNS_BETWEEN_SAMPLES = 1009;

    final int cost;
    long samples;
    long sampledNanos;
    long lateTurns;
    long maxLateTicks;

    private int turnsUntilSample;

    Tally(int cost) {
        this.cost = cost;
    }

    /** Counts a turn, and says whether it has to be run through {@link #sample}. */
    boolean count() {
        return --turnsUntilSample < 0;
    }

    void sample(Turn turn, int elapsedTicks, Clock clock) {
        turnsUntilSample += TURNS_BETWEEN_SAMPLES;
        samples++;
        long start = clock.nanos();
        turn.run(elapsedTicks);
        sampledNanos += clock.nanos() - start;
    }

    void noteLateness(long ticks) {
        lateTurns += ticks > 0 ? 1 : 0;
        maxLateTicks = Math.max(maxLateTicks, ticks);
    }

    long turns() {
        return samples * TURNS_BETWEEN_SAMPLES - turnsUntilSample;
    }
}
