package dev.evenkeel.turns;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Shares each tick's work units equally among the unfinished jobs, in rotation when there are too few for all. */
final class Jobs {
    private final Deque<Job> waiting = new ArrayDeque<>();
    private final int unitsATick;
    private @Nullable Job running;

    Jobs(int unitsATick) {
        this.unitsATick = unitsATick;
    }

    void add(Job job) {
        waiting.add(job);
    }

    boolean cancel(Job job) {
        if (job.equals(running)) {
            running = null;
            return true;
        }
        return waiting.remove(job);
    }

    int size() {
        return waiting.size() + (running == null ? 0 : 1);
    }

    void run(Consumer<RuntimeException> onFailure) {
        int share = Math.max(1, unitsATick / Math.max(1, waiting.size()));
        for (int left = unitsATick; left > 0 && !waiting.isEmpty(); ) {
            Job job = waiting.remove();
            running = job;
            try {
                for (int stop = Math.max(0, left - share); left > stop && running != null; ) {
                    left--;
                    if (job.step()) {
                        running = null;
                    }
                }
            } catch (RuntimeException failure) {
                running = null;
                onFailure.accept(failure);
            }
            if (running != null) {
                waiting.add(job);
                running = null;
            }
        }
    }
}
