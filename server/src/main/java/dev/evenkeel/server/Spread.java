package dev.evenkeel.server;

import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The middle and the top of some values, by nearest rank. */
record Spread(long median, long p99, long max) {
    /** Gives null if there are no items. */
    static <T> @Nullable Spread of(List<T> items, ToLongFunction<T> value) {
        long[] sorted = items.stream().mapToLong(value).sorted().toArray();
        return sorted.length == 0 ? null : new Spread(at(sorted, 50), at(sorted, 99), at(sorted, 100));
    }

    private static long at(long[] sorted, int percent) {
        return sorted[(sorted.length * percent - 1) / 100];
    }
}
