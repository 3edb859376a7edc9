package dev.evenkeel.bench;

import java.util.Locale;

/** What can be measured of a system. Less is always better. */
enum Figure {
    PEAK_TO_MEAN("%.4f"),
    /** In a frame, for all clients together. */
    BYTES("%,.1f"),
    /** In a frame, for one client. */
    BYTES_EACH("%,.1f"),
    /** For a tick or a frame. */
    MICROS("%,.2f"),
    /** Allocated in a tick or a frame, by a system on the JVM. */
    GARBAGE_BYTES("%,.1f"),
    /** To add 10,000 tasks. */
    ADD_MICROS("%,.0f");

    private final String pattern;

    Figure(String pattern) {
        this.pattern = pattern;
    }

    String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    String format(double value) {
        return String.format(Locale.ROOT, pattern, value);
    }
}
