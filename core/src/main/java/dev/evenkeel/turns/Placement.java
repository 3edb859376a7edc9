package dev.evenkeel.turns;

/** How tasks of one period are spread over its ticks. */
public enum Placement {
    /** A task goes where the load is least, and moves to an earlier turn when that levels the load. The default. */
    BY_COST,

    /**
     * The nth task of a period, counted from 0, runs when the tick plus n is a multiple of the period, and never
     * moves. Easy to predict, but blind to costs and to deaths.
     */
    ROUND_ROBIN
}
