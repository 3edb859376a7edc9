package dev.evenkeel.core.internal;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The buckets of one period, and how busy the ticks of each phase are.
 *
 * <p>Phase {@code f} is due on tick {@code t} when {@code (t * turns + f) % ticks < turns}: for a whole period, when
 * {@code t + f} is a multiple of it. Buckets sit in a hash table, so memory follows the tasks and not the period.
 *
 * <p>The <i>pressure</i> on a phase is the mean load of the ticks on which it is due. Two wheels meet in a pattern
 * that repeats with the greatest common divisor of their periods, so each keeps the other's load folded to that
 * length, and no horizon of future ticks is needed. Moving a task of cost {@code c} lowers the variance of the load
 * exactly when it goes to a phase whose pressure is lower by more than {@code c}, which is why moves come to an end.
 */
final class Wheel {
    /** Pressure is fixed-point with this many bits of fraction, so that it does not depend on the order of sums. */
    static final int FRACTION_BITS = 24;

    /** Bounds both the memory of a wheel and the search for a phase. */
    private static final int MAX_PHASES = 1024;

    final Period period;
    int taskCount;
    long cost;

    /** Counts placements. It is the round-robin offset, and the phase at which a search starts. */
    int cursor;

    /** Until this tick, a move may still lower the variance. */
    long unsettledUntil;

    private final long[] pressureFromOthers;
    private final List<Overlap> overlaps = new ArrayList<>();
    private @Nullable Bucket[] table = new Bucket[4];
    private int bucketCount;

    /** A unit of cost here presses with {@code weight} on every {@code stride}th phase of {@code other}. */
    private record Overlap(Wheel other, int stride, long weight) {}

    Wheel(Period period) {
        this.period = period;
        int span = period.turns() == 1 ? Math.min(period.ticks(), MAX_PHASES) : 1;
        while (period.ticks() % span != 0) {
            span--;
        }
        pressureFromOthers = new long[span];
    }

    /** Makes this empty wheel and an existing one feel each other's load. */
    void meet(Wheel other) {
        int stride = Period.gcd(pressureFromOthers.length, other.pressureFromOthers.length);
        if (stride > 1) {
            overlaps.add(overlapWith(other, stride));
            Overlap back = other.overlapWith(this, stride);
            other.overlaps.add(back);
            other.buckets().forEach(bucket -> press(back, bucket.phase, bucket.cost));
        }
    }

    /** Undoes {@link #meet} for this empty wheel. */
    void leave() {
        overlaps.forEach(overlap -> overlap.other.overlaps.removeIf(back -> back.other == this));
    }

    /** Accounts for a task that joins ({@code +1}) or leaves ({@code -1}) a bucket. */
    void count(Bucket bucket, int sign, long taskCost, long tick) {
        long change = sign * taskCost;
        taskCount += sign;
        cost += change;
        bucket.cost += change;
        unsettle(tick);
        for (int i = 0; i < overlaps.size(); i++) {
            press(overlaps.get(i), bucket.phase, change);
            overlaps.get(i).other.unsettle(tick);
        }
    }

    void unsettle(long tick) {
        unsettledUntil = tick + period.ticks();
    }

    long pressure(int phase) {
        Bucket bucket = find(phase);
        long[] others = pressureFromOthers;
        return others[phase < others.length ? phase : phase % others.length]
                + (bucket == null ? 0 : bucket.cost << FRACTION_BITS);
    }

    long meanPressure() {
        long sum = 0;
        for (long pressure : pressureFromOthers) {
            sum += pressure / pressureFromOthers.length;
        }
        return sum + (cost << FRACTION_BITS) / period.ticks();
    }

    /** The phase with the least pressure; among equals, the first from the cursor. */
    int lightest() {
        return lightest(cursor, period.ticks());
    }

    /** The lightest phase that is due between two ticks, both included; among equals, the latest. */
    int lightestBetween(long firstTick, long lastTick) {
        return lightest(firstDueOn(lastTick), Math.min(period.ticks(), (lastTick - firstTick + 1) * period.turns()));
    }

    /** The first of the {@code turns} consecutive phases that are due on a tick. */
    int firstDueOn(long tick) {
        return (int) Math.floorMod(-(tick % period.ticks()) * period.turns(), (long) period.ticks());
    }

    int after(int phase) {
        return phase + 1 == period.ticks() ? 0 : phase + 1;
    }

    /** The first tick after the given one on which a phase is due. */
    long nextDue(int phase, long tick) {
        long phasesAhead = Math.floorMod((long) firstDueOn(tick) - phase - 1, (long) period.ticks());
        return tick + 1 + phasesAhead / period.turns();
    }

    @Nullable
    Bucket find(int phase) {
        Bucket bucket = table[phase & (table.length - 1)];
        while (bucket != null && bucket.phase != phase) {
            bucket = bucket.next;
        }
        return bucket;
    }

    Bucket findOrAdd(int phase) {
        Bucket bucket = find(phase);
        if (bucket == null) {
            if (bucketCount >= table.length) {
                rehash();
            }
            bucket = new Bucket(this, phase);
            link(bucket);
        }
        return bucket;
    }

    /** The buckets that hold tasks, in no defined order. */
    List<Bucket> buckets() {
        List<Bucket> buckets = new ArrayList<>();
        for (Bucket chain : table) {
            for (Bucket bucket = chain; bucket != null; bucket = bucket.next) {
                if (bucket.tasks.size() > 0) {
                    buckets.add(bucket);
                }
            }
        }
        return buckets;
    }

    private int lightest(int from, long count) {
        int best = from;
        long least = Long.MAX_VALUE;
        for (int phase = from, left = (int) Math.min(count, MAX_PHASES); left > 0 && least > 0; left--) {
            long pressure = pressure(phase);
            if (pressure < least) {
                least = pressure;
                best = phase;
            }
            phase = after(phase);
        }
        return best;
    }

    private Overlap overlapWith(Wheel other, int stride) {
        return new Overlap(other, stride, ((long) stride << FRACTION_BITS) / period.ticks());
    }

    private static void press(Overlap overlap, int phase, long cost) {
        long[] pressures = overlap.other.pressureFromOthers;
        for (int at = phase % overlap.stride; at < pressures.length; at += overlap.stride) {
            pressures[at] += cost * overlap.weight;
        }
    }

    /** Drops the empty buckets and makes room for as many again as are left. */
    private void rehash() {
        List<Bucket> kept = buckets();
        table = new Bucket[Integer.highestOneBit(kept.size() + 1) * 4];
        bucketCount = 0;
        kept.forEach(this::link);
    }

    private void link(Bucket bucket) {
        int at = bucket.phase & (table.length - 1);
        bucket.next = table[at];
        table[at] = bucket;
        bucketCount++;
    }
}
