package dev.evenkeel.turns;

/** What the tasks of one name have done so far. A live view, to be read on the scheduler's thread. */
public final class Statistics {
    long turns;
    long cost;
    long lateTurns;
    long maxLateTicks;
    long sampledTurns;
    long sampledNanos;

    Statistics() {}

    /** How many turns were taken. */
    public long turns() {
        return turns;
    }

    /** The declared cost of those turns, summed. */
    public long cost() {
        return cost;
    }

    /** The mean real time of a turn in nanoseconds, from the first turn and then about one in 1,000. */
    public double meanNanos() {
        return sampledTurns == 0 ? 0 : (double) sampledNanos / sampledTurns;
    }

    /** How many turns the time budget deferred. */
    public long lateTurns() {
        return lateTurns;
    }

    /** The most ticks by which a turn was deferred. */
    public long maxLateTicks() {
        return maxLateTicks;
    }

    @Override
    public String toString() {
        return turns + " turns, cost " + cost + ", " + Math.round(meanNanos()) + " ns each, " + lateTurns + " late";
    }
}
