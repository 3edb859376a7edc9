package dev.evenkeel.turns;

/** One-off work that is too big for a tick, such as a path search, cut into steps of one work unit. */
@FunctionalInterface
public interface Job {
    /** Does one unit of work, such as expanding one node, and says whether the job is finished. */
    boolean step();
}
