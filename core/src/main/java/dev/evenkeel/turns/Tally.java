package dev.evenkeel.turns;

/** Counts the turns of the tasks that have one name and one cost. */
final class Tally {
    /** With the sample itself a prime, so that samples do not keep falling on the same tasks. */
    private static final int TURNS_BETWEEN_SAMPLES = 1008;

    final int cost;

    /** The scheduler counts this down for turns that it does not time. */
    int turnsUntilSample;

    long samples;
    long sampledNanos;
    long lateTurns;
    long maxLateTicks;

    /** Includes the turns up to the next sample, which have yet to be taken. */
    private long turnsCounted;

    Tally(int cost) {
        this.cost = cost;
    }

    void countTimed(long nanos) {
        turnsCounted += TURNS_BETWEEN_SAMPLES + 1 - turnsUntilSample;
        turnsUntilSample = TURNS_BETWEEN_SAMPLES;
        samples++;
        sampledNanos += nanos;
    }

    void noteLateness(long ticks) {
        lateTurns += ticks > 0 ? 1 : 0;
        maxLateTicks = Math.max(maxLateTicks, ticks);
    }

    long turns() {
        return turnsCounted - turnsUntilSample;
    }
}
