package dev.evenkeel.world.internal.frames;

import java.util.Arrays;

/** A map from handles to ints, by open addressing, that makes no garbage once it has grown. */
final class HandleMap {
    static final int ABSENT = -1;

    private long[] keys = new long[2];
    private int[] values = new int[2];
    private int size;

    int size() {
        return size;
    }

    int get(long handle) {
        int at = find(handle);
        return keys[at] == 0 ? ABSENT : values[at];
    }

    void put(long handle, int value) {
        if (2 * (size + 1) > keys.length) {
            long[] oldKeys = keys;
            int[] oldValues = values;
            keys = new long[2 * oldKeys.length];
            values = new int[keys.length];
            size = 0;
            for (int at = 0; at < oldKeys.length; at++) {
                if (oldKeys[at] != 0) {
                    put(oldKeys[at], oldValues[at]);
                }
            }
        }
        int at = find(handle);
        size += keys[at] == 0 ? 1 : 0;
        keys[at] = handle;
        values[at] = value;
    }

    void clear() {
        if (size > 0) {
            Arrays.fill(keys, 0);
            size = 0;
        }
    }

    void copy(HandleMap other) {
        keys = other.keys.clone();
        values = other.values.clone();
        size = other.size;
    }

    private int find(long handle) {
        int mask = keys.length - 1;
        int at = (int) ((handle * 0x9e3779b97f4a7c15L) >>> 40) & mask;
        while (keys[at] != 0 && keys[at] != handle) {
            at = (at + 1) & mask;
        }
        return at;
    }
}
