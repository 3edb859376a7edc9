package dev.evenkeel.client;

import dev.evenkeel.protocol.internal.ToClient;

/**
 * Tracks the server's ticks from the frames that arrive, at whatever pace it really runs, and keeps a render tick
 * about two frames behind. That never goes back, and is steered by running a little fast or slow.
 */
final class RenderClock {
    private static final double SECOND = 1e9;
    private static final double MEMORY = 0.9;

    double renderTick;

    /** Ticks of the server's length since this client began. Prediction counts in these. */
    double localTick;

    /** The tick of the last frame. */
    long newestTick;

    private double nominalRate = 1;
    private int ticksBetweenSends = 1;
    private double meanGap = 1;

    // Fading sums, whose ratio is the pace.
    private double ticks = 1;
    private double nanos = SECOND;

    private long arrivedAt;
    private long advancedAt;

    void start(ToClient.Welcome welcome, long now) {
        nominalRate = welcome.tickRate() / SECOND;
        meanGap = (double) welcome.tickRate() / welcome.sendRate();
        ticksBetweenSends = (int) Math.ceil(meanGap);
        ticks = meanGap / (1 - MEMORY);
        nanos = ticks / nominalRate;
        newestTick = welcome.tick();
        renderTick = newestTick - 2 * meanGap;
        arrivedAt = now;
        advancedAt = now;
    }

    /** Takes a frame, and returns the tick from which its changes ran. After a quiet spell that is one send ago. */
    long frame(long ticksSinceLast, boolean quiet, long now) {
        long gap = quiet ? Math.min(ticksSinceLast, ticksBetweenSends) : ticksSinceLast;
        if (gap > 0 && !quiet) {
            // One stall is no change of pace, so a single frame counts for only so much.
            double counted = Math.min((double) gap, 3 * meanGap);
            meanGap = MEMORY * meanGap + (1 - MEMORY) * counted;
            nanos = MEMORY * nanos + Math.min((now - arrivedAt) * counted / gap, 4 * counted / pace());
            ticks = MEMORY * ticks + counted;
        }
        newestTick += ticksSinceLast;
        arrivedAt = now;
        return newestTick - gap;
    }

    void advance(long now) {
        double passed = (now - advancedAt) * pace();
        localTick += Math.abs(pace() / nominalRate - 1) < 0.1 ? (now - advancedAt) * nominalRate : passed;
        advancedAt = now;
        double target = newestTick + (now - arrivedAt) * pace() - 2 * meanGap;
        double framesBehind = (target - renderTick - passed) / meanGap;
        double next = framesBehind > 2 ? target : renderTick + passed * Math.max(0.5, 1 + framesBehind / 4);
        renderTick = Math.min(next, (double) newestTick);
    }

    double ticksASecond() {
        return pace() * SECOND;
    }

    private double pace() {
        return ticks / Math.max(nanos, 1);
    }
}
