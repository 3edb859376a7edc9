package dev.evenkeel.creatures;

/** When the behaviors of a population take their turns. */
public enum Thinking {
    /** On every tick, whatever their periods. */
    EVERY_TICK,

    /** Once a period, all on the same tick. That saves work, but makes one tick the slow one. */
    ALL_AT_ONCE,

    /** Once a period, spread evenly over the ticks. */
    STAGGERED
}
