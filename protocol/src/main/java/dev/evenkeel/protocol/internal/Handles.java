package dev.evenkeel.protocol.internal;

/**
 * A handle packs, from the top, 8 bits of kind, 22 of slot and 23 of generation. Generations start at 1, so 0 is no
 * entity, and handles of one kind sort by slot.
 */
public final class Handles {
    public static final int BITS = 53;
    public static final int GENERATION_BITS = 23;
    public static final int MAX_GENERATION = (1 << GENERATION_BITS) - 1;
    public static final int MAX_SLOT = (1 << 22) - 1;

    private static final int KIND_SHIFT = 45;

    private Handles() {}

    public static long of(int kind, int slot, int generation) {
        return (long) kind << KIND_SHIFT | (long) slot << GENERATION_BITS | generation;
    }

    public static int kind(long handle) {
        return (int) (handle >>> KIND_SHIFT);
    }

    public static int slot(long handle) {
        return (int) (handle >>> GENERATION_BITS) & MAX_SLOT;
    }

    public static int generation(long handle) {
        return (int) handle & MAX_GENERATION;
    }
}
