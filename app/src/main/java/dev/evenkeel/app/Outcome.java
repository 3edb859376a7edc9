package dev.evenkeel.app;

import java.util.Map;

/**
 * What a {@link Simulation} did. Updates, frames and bytes are those of one client, after its join.
 *
 * @param writes writes to replicated fields
 * @param game the scenario's own report
 */
record Outcome(
        long ticks,
        int entities,
        String stateHash,
        Thinks thinks,
        TickMicros tickMicros,
        long writes,
        long updatesSent,
        long framesSent,
        long bytesSent,
        boolean replicasEqual,
        Map<String, Object> game) {

    /** Turns spent on choosing. A peak to mean of 1 is perfectly level. */
    record Thinks(long total, double peakToMean) {}

    /** The real time of ticks, their sends included. */
    record TickMicros(double median, double p99, double max, double total) {}
}
