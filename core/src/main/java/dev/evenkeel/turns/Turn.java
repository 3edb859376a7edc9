package dev.evenkeel.turns;

/** What a task does on its turn. */
@FunctionalInterface
public interface Turn {
    /** Takes a turn, {@code elapsedTicks} ticks after the last one or after the task started. */
    void run(int elapsedTicks);
}
