package dev.evenkeel.bench;

/** How long to time: so many rounds to warm up, then so many to measure. A round is at least one whole pass. */
record Effort(int warmUps, int rounds, int roundMillis) {
    static final Effort QUICK = new Effort(2, 3, 300);
    static final Effort FULL = new Effort(5, 7, 700);

    /** For a pass that takes seconds, and so warms itself up. */
    Effort forLongPasses() {
        return new Effort(warmUps / 3, rounds / 2, roundMillis);
    }
}
