package dev.evenkeel.turns;

import static java.util.Objects.requireNonNull;

import dev.evenkeel.core.internal.Period;
import dev.evenkeel.core.internal.Require;
import dev.evenkeel.core.internal.Timetable;
import java.util.function.DoubleSupplier;

/** Recurring work in a {@link Scheduler}. Use it on the scheduler's thread; calls from inside a turn are fine. */
public final class Task {
    private final Scheduler scheduler;
    private final Timetable timetable;
    private int id;

    Task(Scheduler scheduler, Timetable timetable, int id) {
        this.scheduler = scheduler;
        this.timetable = timetable;
        this.id = id;
    }

    /** Ends the task at once, even if it is due later in this tick. After that, changes to it do nothing. */
    public void cancel() {
        if (!isCanceled()) {
            scheduler.remove(id);
            id = Timetable.NONE;
        }
    }

    /** Whether {@link #cancel} was called. */
    public boolean isCanceled() {
        return id == Timetable.NONE;
    }

    /** Stops the turns until {@link #wake}. A sleeping task costs nothing. */
    public void sleep() {
        if (!isCanceled()) {
            timetable.sleep(id);
        }
    }

    /** Resumes the turns. The next comes within one period, and its elapsed ticks include the sleep. */
    public void wake() {
        if (!isCanceled()) {
            timetable.wake(id);
        }
    }

    /** Whether the task sleeps. */
    public boolean isAsleep() {
        return !isCanceled() && timetable.isAsleep(id);
    }

    /** Changes the ticks between turns. The next turn comes within the new period. */
    public void setPeriod(int period) {
        Period checked = Period.of(period);
        if (!isCanceled()) {
            timetable.setPeriod(id, checked);
        }
    }

    /** The ticks between turns, or 0 once canceled. */
    public int period() {
        return isCanceled() ? 0 : timetable.period(id).longestGap();
    }

    /** The tick of the next turn, or -1 if asleep or canceled. Leveling may still bring it forward. */
    public long nextTurn() {
        return isCanceled() || isAsleep() ? -1 : scheduler.nextTurn(id);
    }

    int id() {
        return id;
    }

    /** The options of a {@link Task}. One builder can start any number of tasks. */
    public static final class Builder {
        private final Scheduler scheduler;
        private final Period period;
        private int cost = 1;
        private String name = "unnamed";

        Builder(Scheduler scheduler, Period period) {
            this.scheduler = scheduler;
            this.period = period;
        }

        /** What a turn costs compared with other tasks', from 0 to 1,000,000. The default is 1. */
        public Builder cost(int cost) {
            this.cost = Require.between("cost", cost, 0, Timetable.MAX_COST);
            return this;
        }

        /** The name under which the {@linkplain Scheduler#statistics statistics} count it, with its namesakes. */
        public Builder named(String name) {
            this.name = requireNonNull(name, "name");
            return this;
        }

        /** Starts a task. Its first turn comes within one period. */
        public Task start(Turn task) {
            return scheduler.add(period, cost, name, requireNonNull(task, "task"));
        }

        /** Starts a task whose period follows a distance, which is asked for after each of its turns. */
        public Task startTiered(Tiers tiers, DoubleSupplier distance, Turn task) {
            requireNonNull(tiers, "tiers");
            requireNonNull(distance, "distance");
            requireNonNull(task, "task");
            Task[] self = new Task[1];
            self[0] = start(elapsedTicks -> {
                task.run(elapsedTicks);
                if (!self[0].isCanceled()) {
                    self[0].setPeriod(tiers.period(distance.getAsDouble(), self[0].period()));
                }
            });
            return self[0];
        }
    }
}
