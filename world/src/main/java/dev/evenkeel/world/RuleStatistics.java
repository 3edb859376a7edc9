package dev.evenkeel.world;

/** What one rule has cost so far. A live view, to be read on the room's thread. It is no part of the world's state. */
public final class RuleStatistics {
    String name;
    long runs;
    long sampledRuns;
    long sampledNanos;

    RuleStatistics(String name) {
        this.name = name;
    }

    /** The rule's name. */
    public String name() {
        return name;
    }

    /** How many turns it has taken or, for a rule that runs on every tick, on how many ticks it has run. */
    public long runs() {
        return runs;
    }

    /** The real time of all those runs in nanoseconds, estimated from a sample. */
    public long nanos() {
        return sampledRuns == 0 ? 0 : (long) ((double) sampledNanos / sampledRuns * runs);
    }

    void sample(long startNanos) {
        sampledRuns++;
        sampledNanos += System.nanoTime() - startNanos;
    }
}
