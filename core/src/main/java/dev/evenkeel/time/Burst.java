package dev.evenkeel.time;

import dev.evenkeel.core.internal.Require;

/**
 * Pays out a steady rate in a few lumps a second, whatever the frame rate.
 *
 * <pre>{@code
 * Burst mining = Burst.perSecond(40).timesASecond(4);
 * long ore = mining.advance(frameNanos);   // 0, 0, … 10, 0, 0, … 10
 * }</pre>
 *
 * <p>A burst pays for the time since the last one, and the remainder is carried in integers, so totals are exact. To
 * pause, stop calling {@link #advance}. A scheduler or a world takes a burst as a description, and spreads many of
 * them over its ticks. Not thread-safe.
 */
public final class Burst {
    /** The greatest amount a second. */
    public static final long MAX_RATE = 1_000_000_000;

    private static final long SECOND = 1_000_000_000;

    private final int timesASecond;
    private long perSecond;

    /** Time since the last burst. {@code SECOND} is one whole gap. */
    private long progress;

    /** Earned and not yet paid. {@code SECOND * timesASecond} is one unit. */
    private long owed;

    private Burst(long perSecond, int timesASecond) {
        this.perSecond = perSecond;
        this.timesASecond = Require.between("timesASecond", timesASecond, 1, 10_000);
    }

    /** Starts on a burst that pays this amount a second, from 0 to {@link #MAX_RATE}. */
    public static Builder perSecond(long amount) {
        return new Builder(Require.between("perSecond", amount, 0, MAX_RATE));
    }

    /** Lets time pass, and returns the amount of the bursts that fell due in it, usually 0. */
    public long advance(long frameNanos) {
        Require.atLeast("frameNanos", frameNanos, 0);
        long passed = frameNanos % SECOND * timesASecond;
        long bursts = frameNanos / SECOND * timesASecond + (progress + passed) / SECOND;
        if (bursts == 0) {
            progress += passed;
            owed += passed * perSecond;
            return 0;
        }
        long fullGaps = (bursts - 1) * perSecond;
        owed += (SECOND - progress) * perSecond + fullGaps % timesASecond * SECOND;
        long amount = fullGaps / timesASecond + owed / (SECOND * timesASecond);
        progress = (progress + passed) % SECOND;
        owed = owed % (SECOND * timesASecond) + progress * perSecond;
        return amount;
    }

    /** Changes the amount a second from now on. Time that has passed is still paid at the old rate. */
    public void setRate(long perSecond) {
        this.perSecond = Require.between("perSecond", perSecond, 0, MAX_RATE);
    }

    /** The amount a second. */
    public long rate() {
        return perSecond;
    }

    /** The number of bursts a second. */
    public int timesASecond() {
        return timesASecond;
    }

    /** A rate that still lacks its number of bursts. */
    public static final class Builder {
        private final long perSecond;

        private Builder(long perSecond) {
            this.perSecond = perSecond;
        }

        /** Makes a burst that pays so many times a second, from 1 to 10,000. */
        public Burst timesASecond(int times) {
            return new Burst(perSecond, times);
        }
    }
}
