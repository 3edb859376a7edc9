package dev.evenkeel.world;

import static java.util.Objects.requireNonNull;

import dev.evenkeel.core.internal.IntList;
import dev.evenkeel.core.internal.Timetable;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Runs the turns of a world's scheduled rules from its one timetable: the parallel ones first, then the rest. */
final class Turns {
    /** A prime, so that samples do not keep falling on the same entities. */
    private static final int TURNS_BETWEEN_SAMPLES = 127;

    /** Threads take parallel turns in batches of this many. */
    private static final int BATCH = 256;

    Timetable timetable;
    long taken;
    boolean anyParallel;

    private final World world;
    private final Executor executor;
    private final int threads;
    private final IntList parallelTasks = new IntList();
    private final IntList parallelElapsed = new IntList();
    private final AtomicInteger nextBatch = new AtomicInteger();
    private final NavigableMap<Integer, RuntimeException> parallelFailures = new ConcurrentSkipListMap<>();

    // By task id.
    private @Nullable ScheduledRule<?>[] ruleOf = new ScheduledRule<?>[16];
    private long[] entityOf = new long[16];

    Turns(World world, Room.Builder options) {
        this.world = world;
        timetable = new Timetable(options.placement, options.startTick);
        executor = options.executor;
        threads = options.threads;
    }

    int add(ScheduledRule<?> rule, long entity) {
        return claim(timetable.add(rule.period, rule.cost), rule, entity);
    }

    /** Notes whose a task is. */
    int claim(int task, ScheduledRule<?> rule, long entity) {
        if (task >= ruleOf.length) {
            ruleOf = Arrays.copyOf(ruleOf, 2 * task);
            entityOf = Arrays.copyOf(entityOf, 2 * task);
        }
        ruleOf[task] = rule;
        entityOf[task] = entity;
        return task;
    }

    void remove(int task) {
        timetable.remove(task);
        ruleOf[task] = null;
    }

    /** Removes the tasks of a restored timetable whose rules the game no longer has. */
    void removeUnclaimed() {
        timetable.removeIf(task -> task >= ruleOf.length || ruleOf[task] == null);
    }

    void run() {
        IntList due = timetable.advance();
        if (anyParallel) {
            takeParallel(due);
            runParallel();
        }
        for (int i = 0; i < due.size(); i++) {
            int task = due.get(i);
            int elapsedTicks = timetable.take(task);
            if (elapsedTicks > 0) {
                runOrdinary(requireNonNull(ruleOf[task]), entityOf[task], elapsedTicks);
            }
        }
    }

    private void takeParallel(IntList due) {
        parallelTasks.clear();
        parallelElapsed.clear();
        for (int i = 0; i < due.size(); i++) {
            if (ruleOf[due.get(i)] instanceof ThinkRule think && think.parallel) {
                parallelTasks.add(due.get(i));
                parallelElapsed.add(timetable.take(due.get(i)));
            }
        }
        taken += parallelTasks.size();
    }

    private void runOrdinary(ScheduledRule<?> rule, long entity, int elapsedTicks) {
        taken++;
        boolean sampled = rule.statistics.runs++ % TURNS_BETWEEN_SAMPLES == 0;
        long start = sampled ? System.nanoTime() : 0;
        try {
            rule.takeTurn(entity, elapsedTicks);
        } catch (RuntimeException thrown) {
            world.rules.fail(rule.statistics.name, entity, thrown);
        }
        if (sampled) {
            rule.statistics.sample(start);
        }
    }

    private void runParallel() {
        int helpers = Math.min(threads - 1, parallelTasks.size() / BATCH);
        nextBatch.set(0);
        long start = System.nanoTime();
        world.store.seal(true);
        try {
            if (helpers == 0) {
                takeBatches();
            } else {
                CompletableFuture<?>[] helping = new CompletableFuture<?>[helpers];
                Arrays.setAll(helping, helper -> CompletableFuture.runAsync(this::takeBatches, executor));
                takeBatches();
                CompletableFuture.allOf(helping).join();
            }
        } finally {
            world.store.seal(false);
        }
        finishParallel((System.nanoTime() - start) / Math.max(1, parallelTasks.size()));
    }

    private void takeBatches() {
        int count = parallelTasks.size();
        for (int start = nextBatch.getAndAdd(BATCH); start < count; start = nextBatch.getAndAdd(BATCH)) {
            for (int i = start; i < Math.min(start + BATCH, count); i++) {
                int task = parallelTasks.get(i);
                try {
                    parallelRule(task).thought.think(entityOf[task], parallelElapsed.get(i));
                } catch (RuntimeException thrown) {
                    parallelFailures.put(i, thrown);
                }
            }
        }
    }

    /** What has to happen in a fixed order. The phase's time is shared equally among its turns. */
    private void finishParallel(long nanosEach) {
        while (!parallelFailures.isEmpty()) {
            Map.Entry<Integer, RuntimeException> first = requireNonNull(parallelFailures.pollFirstEntry());
            int task = parallelTasks.get(first.getKey());
            world.rules.fail(parallelRule(task).statistics.name, entityOf[task], first.getValue());
        }
        for (int i = 0; i < parallelTasks.size(); i++) {
            ThinkRule rule = parallelRule(parallelTasks.get(i));
            rule.statistics.runs++;
            rule.statistics.sampledRuns++;
            rule.statistics.sampledNanos += nanosEach;
            try {
                rule.followTiers(entityOf[parallelTasks.get(i)]);
            } catch (RuntimeException thrown) {
                world.rules.fail(rule.statistics.name, entityOf[parallelTasks.get(i)], thrown);
            }
        }
    }

    private ThinkRule parallelRule(int task) {
        return (ThinkRule) requireNonNull(ruleOf[task]);
    }
}
