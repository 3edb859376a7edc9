package dev.evenkeel.core.internal;

import org.jspecify.annotations.Nullable;

/** The tasks that share a period and a phase, and so take their turns on the same ticks. */
final class Bucket {
    final Wheel wheel;
    final int phase;
    final IntList tasks = new IntList();
    long cost;

    /** The next bucket in the same chain of the wheel's hash table. */
    @Nullable
    Bucket next;

    Bucket(Wheel wheel, int phase) {
        this.wheel = wheel;
        this.phase = phase;
    }
}
