package dev.evenkeel.turns;

import static java.util.Objects.requireNonNull;

import dev.evenkeel.core.internal.Period;
import dev.evenkeel.core.internal.Require;
import dev.evenkeel.core.internal.Timetable;
import dev.evenkeel.time.Burst;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Burst} that a {@link Scheduler} runs, so that many of them are spread over the ticks. Each burst pays for
 * the ticks since the last, exactly. Use it on the scheduler's thread.
 */
public final class BurstTask {
    private final Timetable timetable;
    private final SharedPhases phases;
    private final int tickRate;
    private final LongConsumer payee;
    private final Task task;
    private @Nullable Object key;
    private long perSecond;

    /** Earned up to {@link #countedUntil} and not yet paid. The tick rate is one unit. */
    private long owed;

    private long countedUntil;

    private BurstTask(Builder builder, LongConsumer payee) {
        this.payee = payee;
        timetable = builder.scheduler.timetable;
        phases = builder.scheduler.phases;
        tickRate = builder.tickRate;
        perSecond = builder.perSecond;
        countedUntil = timetable.tick();
        task = builder.task.start(elapsedTicks -> pay());
    }

    /** Changes the amount a second from now on. Ticks that have passed are still paid at the old rate. */
    public void setRate(long perSecond) {
        Require.between("perSecond", perSecond, 0, Burst.MAX_RATE);
        earn();
        this.perSecond = perSecond;
    }

    /** Stops earning and paying until {@link #wake}. The sleep banks nothing. */
    public void sleep() {
        earn();
        task.sleep();
    }

    /** Starts earning again. */
    public void wake() {
        earn();
        task.wake();
    }

    /**
     * From now on, bursts on the same ticks as all others with an equal key and as many bursts a second. Give the
     * miners of one asteroid that asteroid as their key, and it changes no more often than one miner would change it.
     * Falling into step can put off the next burst by up to one gap, which it then pays for.
     */
    public void sharePhase(Object key) {
        requireNonNull(key, "key");
        if (!task.isCanceled() && !key.equals(this.key)) {
            leavePhase();
            this.key = key;
            // The task steps out while a new key's phase is picked, so that its own load does not count.
            boolean wasAsleep = task.isAsleep();
            task.sleep();
            timetable.pin(task.id(), phases.join(key, timetable.period(task.id())));
            if (!wasAsleep) {
                task.wake();
            }
        }
    }

    /** Ends the bursts. What was earned since the last one is not paid. */
    public void cancel() {
        leavePhase();
        task.cancel();
    }

    private void leavePhase() {
        if (key != null) {
            phases.leave(key, timetable.period(task.id()));
            key = null;
        }
    }

    private void earn() {
        if (!task.isAsleep()) {
            owed += (timetable.tick() - countedUntil) * perSecond;
        }
        countedUntil = timetable.tick();
    }

    private void pay() {
        earn();
        long amount = owed / tickRate;
        owed %= tickRate;
        if (amount > 0) {
            payee.accept(amount);
        }
    }

    /** The options of a {@link BurstTask}. One builder can start any number of them. */
    public static final class Builder {
        private final Scheduler scheduler;
        private final int tickRate;
        private final long perSecond;
        private final Task.Builder task;

        Builder(Scheduler scheduler, Burst burst, int tickRate) {
            this.scheduler = scheduler;
            this.tickRate = tickRate;
            perSecond = burst.rate();
            task = new Task.Builder(scheduler, Period.of(burst.timesASecond(), tickRate));
        }

        /** See {@link Task.Builder#cost}. */
        public Builder cost(int cost) {
            task.cost(cost);
            return this;
        }

        /** See {@link Task.Builder#named}. */
        public Builder named(String name) {
            task.named(name);
            return this;
        }

        /** Starts the bursts. The task is given each amount, unless it is 0. */
        public BurstTask start(LongConsumer task) {
            return new BurstTask(this, requireNonNull(task, "task"));
        }
    }
}
