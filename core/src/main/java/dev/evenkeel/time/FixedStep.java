package dev.evenkeel.time;

import dev.evenkeel.core.internal.Require;

/**
 * Turns render frames of any length into ticks of one length.
 *
 * <pre>{@code
 * FixedStep step = new FixedStep(60);
 * for (int due = step.advance(frameNanos); due > 0; due--) tick();
 * draw(step.blend());
 * }</pre>
 *
 * <p>Time is carried in integers, so it never drifts. After a stall only a few ticks are made up and the rest of the
 * time is dropped: an overloaded game slows down instead of falling ever further behind. Pausing and speed change
 * when ticks happen, never what they compute. Not thread-safe.
 */
public final class FixedStep {
    private static final long SECOND = 1_000_000_000;
    private static final int NORMAL_SPEED = 1000;

    /** One tick, in the unit of {@link #progress}: nanoseconds times tick rate times speed. */
    private static final long TICK = SECOND * NORMAL_SPEED;

    private final int tickRate;
    final int maxCatchUp;
    private long speed = NORMAL_SPEED;
    private long progress;
    private long droppedNanos;
    private boolean paused;
    private int singleSteps;

    /** A step of {@code tickRate} ticks a second, from 1 to 10,000, with the default options. */
    public FixedStep(int tickRate) {
        this(builder(tickRate));
    }

    private FixedStep(Builder builder) {
        tickRate = builder.tickRate;
        maxCatchUp = builder.maxCatchUp;
    }

    /** Starts on a step of {@code tickRate} ticks a second, from 1 to 10,000. */
    public static Builder builder(int tickRate) {
        return new Builder(tickRate);
    }

    /** Lets a render frame's time pass, and returns how many ticks to run for it. */
    public int advance(long frameNanos) {
        Require.atLeast("frameNanos", frameNanos, 0);
        if (paused) {
            int due = singleSteps;
            singleSteps = 0;
            return due;
        }
        long pace = tickRate * speed;
        // Whole seconds go separately, so that no stall is long enough to overflow.
        long thousandths = frameNanos / SECOND * pace;
        progress += frameNanos % SECOND * pace + thousandths % NORMAL_SPEED * SECOND;
        long due = thousandths / NORMAL_SPEED + progress / TICK;
        progress %= TICK;

        long cap = Math.min(Integer.MAX_VALUE, Math.max(maxCatchUp, maxCatchUp * speed / NORMAL_SPEED));
        if (due > cap) {
            droppedNanos += Math.round((double) (due - cap) * TICK / pace);
        }
        return (int) Math.min(due, cap);
    }

    /** How far time has gone from the last tick to the next, from 0 up to 1, for drawing between them. */
    public double blend() {
        return (double) progress / TICK;
    }

    /** The nanoseconds until another tick is due, if not paused. */
    public long nanosUntilTick() {
        return (TICK - progress - 1) / (tickRate * speed) + 1;
    }

    /** All the real time, in nanoseconds, that was dropped because too many ticks were due at once. */
    public long droppedNanos() {
        return droppedNanos;
    }

    /** Ticks a second, at normal speed. */
    public int tickRate() {
        return tickRate;
    }

    /** Stops time. Nothing is banked while it stands. */
    public void pause() {
        paused = true;
    }

    /** Lets time pass again. */
    public void resume() {
        paused = false;
        singleSteps = 0;
    }

    /** Whether time stands. */
    public boolean isPaused() {
        return paused;
    }

    /** Pauses, and makes the next {@link #advance} return one tick more. */
    public void singleStep() {
        paused = true;
        singleSteps++;
    }

    /** Runs time at this multiple of real time, from 0.001 to 100, to a thousandth. The catch-up cap rises with it. */
    public void setSpeed(double speed) {
        this.speed = Math.round(Require.between("speed", speed, 0.001, 100) * NORMAL_SPEED);
    }

    /** The multiple of real time at which time runs. */
    public double speed() {
        return (double) speed / NORMAL_SPEED;
    }

    /** The options of a {@link FixedStep}. */
    public static final class Builder {
        private final int tickRate;
        private int maxCatchUp = 5;

        private Builder(int tickRate) {
            this.tickRate = Require.between("tickRate", tickRate, 1, 10_000);
        }

        /** The most ticks for one render frame at normal speed. The default is 5. */
        public Builder maxCatchUp(int ticks) {
            maxCatchUp = Require.atLeast("maxCatchUp", ticks, 1);
            return this;
        }

        /** Makes the step. */
        public FixedStep build() {
            return new FixedStep(this);
        }
    }
}
