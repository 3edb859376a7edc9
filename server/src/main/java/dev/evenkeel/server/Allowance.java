package dev.evenkeel.server;

/** A token bucket, which starts full. Not thread-safe. */
final class Allowance {
    private final double perNano;
    private final double capacity;
    private double left;
    private long filledAt;

    Allowance(long perSecond, long capacity, long nowNanos) {
        this.capacity = (double) capacity;
        perNano = (double) perSecond / 1e9;
        left = this.capacity;
        filledAt = nowNanos;
    }

    /** Spends an amount, and says whether there was that much. */
    boolean spend(int amount, long nowNanos) {
        left = Math.min(capacity, left + (double) (nowNanos - filledAt) * perNano) - amount;
        filledAt = nowNanos;
        return left >= 0;
    }
}
