package dev.evenkeel.turns;

import java.util.HashMap;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;

/** What the tasks of one name have done so far. A live view, to be read on the scheduler's thread. */
public final class TaskStatistics {
    private final Map<Integer, Tally> byCost = new HashMap<>();

    TaskStatistics() {}

    /** How many turns were taken. */
    public long turns() {
        return each(Tally::turns).sum();
    }

    /** The declared cost of those turns, summed. */
    public long cost() {
        return each(tally -> tally.turns() * tally.cost).sum();
    }

    /** The mean real time of a turn in nanoseconds, from the first turn and then about one in 1,000. */
    public double meanNanos() {
        return (double) each(tally -> tally.sampledNanos).sum()
                / Math.max(1, each(tally -> tally.samples).sum());
    }

    /** How many turns the time budget deferred. */
    public long lateTurns() {
        return each(tally -> tally.lateTurns).sum();
    }

    /** The most ticks by which a turn was deferred. */
    public long maxLateTicks() {
        return each(tally -> tally.maxLateTicks).max().orElse(0);
    }

    @Override
    public String toString() {
        return turns() + " turns, cost " + cost() + ", " + Math.round(meanNanos()) + " ns each, " + lateTurns()
                + " late";
    }

    Tally tally(int cost) {
        return byCost.computeIfAbsent(cost, Tally::new);
    }

    private LongStream each(ToLongFunction<Tally> figure) {
        return byCost.values().stream().mapToLong(figure);
    }
}
