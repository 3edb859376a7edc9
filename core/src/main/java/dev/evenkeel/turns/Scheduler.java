package dev.evenkeel.turns;

import static java.util.Objects.requireNonNull;

import dev.evenkeel.core.internal.IntList;
import dev.evenkeel.core.internal.Period;
import dev.evenkeel.core.internal.Require;
import dev.evenkeel.core.internal.Timetable;
import dev.evenkeel.time.Burst;
import dev.evenkeel.time.Clock;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs tasks every so many ticks, spread so that every tick carries about the same load.
 *
 * <pre>{@code
 * Scheduler scheduler = new Scheduler();
 * Task look = scheduler.every(3, elapsedTicks -> lookAround());
 * Task plan = scheduler.every(6).cost(20).named("plan").start(elapsedTicks -> plan());
 * scheduler.tick();
 * }</pre>
 *
 * <p>No task waits longer than its period, unless it sleeps or a time budget defers it. After births and deaths some
 * take one turn early to level the load; once settled, each waits exactly its period. Without a time budget, the same
 * calls always give the same turns. A tick touches only what is due, and makes no garbage. Not thread-safe.
 */
@SuppressWarnings("ReferenceEquality") // Bodies and exceptions are the same only if they are one object.
public final class Scheduler {
    final Timetable timetable;
    final SharedPhases phases;

    private final Jobs jobs;
    private final Clock clock;
    private final long budgetNanos;
    private final int tickRate;
    private final Consumer<RuntimeException> onFailure;
    private final Map<String, TaskStatistics> statistics = new TreeMap<>();
    private final Map<Integer, Long> overdueSince = new LinkedHashMap<>();
    private final Work nothing = new Work(elapsedTicks -> {}, new Tally(0));
    private Work lastAdded = nothing;
    private Work[] workOf = new Work[16];
    private @Nullable RuntimeException failure;
    private boolean ticking;

    /** What a task does and where it is counted. Tasks that are started in a row with the same share one. */
    private record Work(Turn turn, Tally tally) {}

    /** A scheduler with the default options. */
    public Scheduler() {
        this(builder());
    }

    private Scheduler(Builder builder) {
        timetable = new Timetable(builder.placement, builder.startTick);
        phases = new SharedPhases(timetable);
        jobs = new Jobs(builder.jobBudget);
        clock = builder.clock;
        budgetNanos = builder.budgetNanos;
        tickRate = builder.tickRate;
        onFailure = builder.onFailure == null ? this::keepForCaller : builder.onFailure;
    }

    /** Starts on a scheduler with options. */
    public static Builder builder() {
        return new Builder();
    }

    /** Starts a task of cost 1 that runs every {@code period} ticks. */
    public Task every(int period, Turn task) {
        return every(period).start(task);
    }

    /** Starts on a task that runs every {@code period} ticks. */
    public Task.Builder every(int period) {
        return new Task.Builder(this, Period.of(period));
    }

    /**
     * Starts on a task that pays at a burst's rate and as often, but at most once a tick.
     *
     * @throws IllegalStateException if the scheduler was not given its {@linkplain Builder#tickRate tick rate}
     */
    public BurstTask.Builder burst(Burst burst) {
        if (tickRate == 0) {
            throw new IllegalStateException(
                    "Bursts need to know how long a tick is: use Scheduler.builder().tickRate(…)");
        }
        return new BurstTask.Builder(this, requireNonNull(burst, "burst"), tickRate);
    }

    /** Adds a job, which gets a share of the {@linkplain Builder#jobBudget job budget} on each tick until it ends. */
    public void submit(Job job) {
        jobs.add(requireNonNull(job, "job"));
    }

    /** Drops a job, and says whether it was unfinished. */
    public boolean cancel(Job job) {
        return jobs.cancel(requireNonNull(job, "job"));
    }

    /** How many jobs are unfinished. */
    public int jobCount() {
        return jobs.size();
    }

    /**
     * Runs one tick: the turns that are due, then the jobs. If some throw, the rest still run, and then the first
     * failure is thrown from here, unless there is a {@linkplain Builder#onFailure handler}.
     */
    public void tick() {
        if (ticking) {
            throw new IllegalStateException("A task cannot tick the scheduler that is running it");
        }
        ticking = true;
        failure = null;
        try {
            if (budgetNanos > 0) {
                runWithinBudget(timetable.advance());
            } else {
                runAll(timetable.advance());
            }
            jobs.run(onFailure);
        } finally {
            ticking = false;
        }
        if (failure != null) {
            throw failure;
        }
    }

    /** The number of the tick that is running or last ran. The first is 1. */
    public long currentTick() {
        return timetable.tick();
    }

    /** The summed cost of the turns on each of the coming ticks, as the tasks are placed now. */
    public long[] comingLoad(int ticks) {
        return timetable.comingLoad(ticks);
    }

    /** A live view of what has run, by task name. A name stays for good, so use a few, not one for each task. */
    public Map<String, TaskStatistics> statistics() {
        return Collections.unmodifiableMap(statistics);
    }

    Task add(Period period, int cost, String name, Turn turn) {
        int id = timetable.add(period, cost);
        if (id >= workOf.length) {
            workOf = Arrays.copyOf(workOf, 2 * id);
        }
        Tally tally =
                statistics.computeIfAbsent(name, unused -> new TaskStatistics()).tally(cost);
        if (lastAdded.turn != turn || lastAdded.tally != tally) {
            lastAdded = new Work(turn, tally);
        }
        workOf[id] = lastAdded;
        return new Task(this, timetable, id);
    }

    void remove(int id) {
        timetable.remove(id);
        workOf[id] = nothing;
        overdueSince.remove(id);
    }

    long nextTurn(int id) {
        return overdueSince.containsKey(id) ? timetable.tick() + 1 : timetable.nextTurn(id);
    }

    private void runAll(IntList due) {
        for (int next = 0; next < due.size(); ) {
            Work work = workOf[due.get(next)];
            int untimed = work.tally.turnsUntilSample;
            if (untimed == 0) {
                runTimed(due.get(next++));
            } else {
                next = runStretch(work, due.array(), next, Math.min(due.size(), next + untimed));
            }
        }
    }

    /**
     * Runs tasks for as long as they share their work, and returns where it stopped. With no clock to read and one
     * body to call, this loop compiles to a few instructions a turn.
     */
    private int runStretch(Work work, int[] ids, int start, int end) {
        Turn turn = work.turn;
        int next = start;
        int taken = 0;
        for (; next < end && workOf[ids[next]] == work; next++) {
            int elapsedTicks = timetable.take(ids[next]);
            if (elapsedTicks > 0) {
                taken++;
                run(turn, elapsedTicks);
            }
        }
        work.tally.turnsUntilSample -= taken;
        return next;
    }

    /** What earlier ticks deferred goes first, oldest first, and no task is in line twice. */
    private void runWithinBudget(IntList due) {
        long start = clock.nanos();
        long tick = timetable.tick();
        for (int i = 0; i < due.size(); i++) {
            overdueSince.putIfAbsent(due.get(i), tick);
        }
        do {
            Iterator<Map.Entry<Integer, Long>> line = overdueSince.entrySet().iterator();
            if (!line.hasNext()) {
                return;
            }
            Map.Entry<Integer, Long> oldest = line.next();
            line.remove();
            if (timetable.waits(oldest.getKey())) {
                workOf[oldest.getKey()].tally.noteLateness(tick - oldest.getValue());
                runTimed(oldest.getKey());
            }
        } while (clock.nanos() - start < budgetNanos);
    }

    private void runTimed(int id) {
        int elapsedTicks = timetable.take(id);
        if (elapsedTicks > 0) {
            Work work = workOf[id];
            long start = clock.nanos();
            run(work.turn, elapsedTicks);
            work.tally.countTimed(clock.nanos() - start);
        }
    }

    private void run(Turn turn, int elapsedTicks) {
        try {
            turn.run(elapsedTicks);
        } catch (RuntimeException thrown) {
            onFailure.accept(thrown);
        }
    }

    private void keepForCaller(RuntimeException thrown) {
        if (failure == null) {
            failure = thrown;
        } else if (failure != thrown) {
            failure.addSuppressed(thrown);
        }
    }

    /** The options of a {@link Scheduler}. */
    public static final class Builder {
        private Placement placement = Placement.BY_COST;
        private Clock clock = Clock.SYSTEM;
        private @Nullable Consumer<RuntimeException> onFailure;
        private long budgetNanos;
        private long startTick;
        private int jobBudget = 1000;
        private int tickRate;

        private Builder() {}

        /** How tasks are spread. The default is {@link Placement#BY_COST}. */
        public Builder placement(Placement placement) {
            this.placement = requireNonNull(placement, "placement");
            return this;
        }

        /** Ticks a second, from 1 to 10,000. Only {@linkplain Scheduler#burst bursts} need it. */
        public Builder tickRate(int tickRate) {
            this.tickRate = Require.between("tickRate", tickRate, 1, 10_000);
            return this;
        }

        /** The work units that jobs share on each tick. The default is 1,000. */
        public Builder jobBudget(int units) {
            jobBudget = Require.atLeast("jobBudget", units, 1);
            return this;
        }

        /**
         * Ends a tick's turns once they have taken this long; the rest go first on the next tick. At least one turn
         * runs on each tick. This gives up determinism: which tick a turn falls on then depends on the machine.
         */
        public Builder timeBudget(Duration budget) {
            budgetNanos = Require.atLeast("timeBudget in nanoseconds", budget.toNanos(), 1);
            return this;
        }

        /** Takes what tasks and jobs throw, in place of the caller of {@link Scheduler#tick}. */
        public Builder onFailure(Consumer<RuntimeException> handler) {
            onFailure = requireNonNull(handler, "handler");
            return this;
        }

        /** The tick count to go on from, for a game that was loaded. The default is 0. */
        public Builder startTick(long tick) {
            startTick = Require.atLeast("startTick", tick, 0);
            return this;
        }

        /** The clock for the time budget and the statistics. The default is {@link Clock#SYSTEM}. */
        public Builder clock(Clock clock) {
            this.clock = requireNonNull(clock, "clock");
            return this;
        }

        /** Makes the scheduler. */
        public Scheduler build() {
            return new Scheduler(this);
        }
    }
}
