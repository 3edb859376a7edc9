package dev.evenkeel.world;

import dev.evenkeel.world.internal.state.Store;
import java.util.Arrays;
import java.util.NavigableMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;

/** Shares numbered jobs among a room's threads, while the world is sealed against writes that could collide. */
final class Crew {
    /** Threads take jobs in batches of this many. */
    private static final int BATCH = 512;

    private final Store store;
    private final Executor executor;
    private final int threads;
    private final AtomicInteger nextBatch = new AtomicInteger();
    private final NavigableMap<Integer, RuntimeException> failures = new ConcurrentSkipListMap<>();

    /** Work whose parts can be done in any order, on any thread. */
    interface Jobs {
        void run(int job);

        /** Called on the room's thread, in order of job, once all have run. */
        void fail(int job, RuntimeException thrown);
    }

    Crew(Store store, Room.Builder options) {
        this.store = store;
        executor = options.executor;
        threads = options.threads;
    }

    void run(Jobs jobs, int count) {
        int helpers = Math.min(threads - 1, count / BATCH);
        nextBatch.set(0);
        failures.clear();
        store.seal(true);
        try {
            if (helpers == 0) {
                takeBatches(jobs, count);
            } else {
                CompletableFuture<?>[] helping = new CompletableFuture<?>[helpers];
                Arrays.setAll(helping, helper -> CompletableFuture.runAsync(() -> takeBatches(jobs, count), executor));
                takeBatches(jobs, count);
                CompletableFuture.allOf(helping).join();
            }
        } finally {
            store.seal(false);
        }
        if (!failures.isEmpty()) {
            failures.forEach(jobs::fail);
        }
    }

    private void takeBatches(Jobs jobs, int count) {
        for (int start = nextBatch.getAndAdd(BATCH); start < count; start = nextBatch.getAndAdd(BATCH)) {
            for (int job = start, end = Math.min(start + BATCH, count); job < end; job++) {
                try {
                    jobs.run(job);
                } catch (RuntimeException thrown) {
                    failures.put(job, thrown);
                }
            }
        }
    }
}
