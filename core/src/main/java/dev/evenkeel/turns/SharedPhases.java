package dev.evenkeel.turns;

import dev.evenkeel.core.internal.Period;
import dev.evenkeel.core.internal.Timetable;
import java.util.HashMap;
import java.util.Map;

/** Gives each key the phase that is lightest when its first task arrives, and forgets it when its last leaves. */
final class SharedPhases {
    private final Timetable timetable;
    private final Map<Group, Phase> phases = new HashMap<>();

    private record Group(Object key, Period period) {}

    private record Phase(int phase, int members) {}

    SharedPhases(Timetable timetable) {
        this.timetable = timetable;
    }

    int join(Object key, Period period) {
        Group group = new Group(key, period);
        Phase old = phases.getOrDefault(group, new Phase(timetable.lightestPhase(period), 0));
        phases.put(group, new Phase(old.phase, old.members + 1));
        return old.phase;
    }

    void leave(Object key, Period period) {
        phases.computeIfPresent(
                new Group(key, period),
                (group, old) -> old.members == 1 ? null : new Phase(old.phase, old.members - 1));
    }
}
