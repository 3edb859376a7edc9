package dev.evenkeel.core.internal;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntPredicate;

/**
 * The tasks that wait for their turn: first those that earlier ticks deferred, oldest first and each at most once,
 * then those that fell due on this tick. Only a time budget defers, so the first part is usually empty.
 */
final class Backlog {
    private final Map<Integer, Long> overdueSince = new LinkedHashMap<>();
    private final IntList due = new IntList();
    private int next;
    private long lateTicks;

    void addAll(IntList ids) {
        due.addAll(ids);
    }

    int poll(long tick) {
        if (!overdueSince.isEmpty()) {
            return pollOverdue(tick);
        }
        lateTicks = 0;
        if (next < due.size()) {
            return due.get(next++);
        }
        clearDue();
        return Timetable.NONE;
    }

    /** Takes some out of those that fell due on this tick, before any is polled. */
    void removeIf(IntPredicate unwanted) {
        int kept = 0;
        for (int i = 0; i < due.size(); i++) {
            if (!unwanted.test(due.get(i))) {
                due.set(kept++, due.get(i));
            }
        }
        due.resize(kept);
    }

    long lateTicks() {
        return lateTicks;
    }

    boolean isOverdue(int id) {
        return !overdueSince.isEmpty() && overdueSince.containsKey(id);
    }

    void forget(int id) {
        if (!overdueSince.isEmpty()) {
            overdueSince.remove(id);
        }
    }

    void defer(long tick, IntPredicate stillWaits) {
        for (; next < due.size(); next++) {
            if (stillWaits.test(due.get(next))) {
                overdueSince.putIfAbsent(due.get(next), tick);
            }
        }
        clearDue();
    }

    private int pollOverdue(long tick) {
        Map.Entry<Integer, Long> oldest = overdueSince.entrySet().iterator().next();
        lateTicks = tick - oldest.getValue();
        overdueSince.remove(oldest.getKey());
        return oldest.getKey();
    }

    private void clearDue() {
        due.clear();
        next = 0;
    }
}
