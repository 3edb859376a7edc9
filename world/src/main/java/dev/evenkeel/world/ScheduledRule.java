package dev.evenkeel.world;

import dev.evenkeel.core.internal.Period;
import dev.evenkeel.core.internal.Require;
import dev.evenkeel.core.internal.Timetable;
import dev.evenkeel.protocol.Kind;
import dev.evenkeel.protocol.internal.Handles;

/**
 * A rule that entities take in turns, spread evenly over the ticks. No entity waits longer than its period unless it
 * sleeps. Methods that change an entity's turns throw an {@link IllegalStateException} if the rule is off for it.
 *
 * @param <R> the class of the rule itself, which its options return
 */
public abstract sealed class ScheduledRule<R extends ScheduledRule<R>> extends Rule<R> permits ThinkRule, BurstRule {
    final Period period;
    int cost = 1;

    ScheduledRule(World world, Kind kind, String name, Period period) {
        super(world, kind, name);
        this.period = period;
    }

    /** What a turn costs compared with other rules', from 0 to 1,000,000. The default is 1. */
    public final R cost(int cost) {
        R self = self();
        this.cost = Require.between("cost", cost, 0, Timetable.MAX_COST);
        return self;
    }

    /** Stops an entity's turns until {@link #wake}. A burst earns nothing meanwhile. */
    public final void sleep(long entity) {
        settle(entity);
        timetable().sleep(task(entity));
    }

    /** Resumes an entity's turns. The next comes within one period. */
    public final void wake(long entity) {
        settle(entity);
        timetable().wake(task(entity));
    }

    /** The tick of an entity's next turn, or -1 if it sleeps or the rule is off. Leveling may bring it forward. */
    public final long nextTurn(long entity) {
        return !isOn(entity) || timetable().isAsleep(task(entity))
                ? -1
                : timetable().nextTurn(task(entity));
    }

    /**
     * Puts an entity's turns on the same ticks as all others of its period that share with the same {@code other}.
     * Give the miners of one asteroid that asteroid, and it changes no more often than one miner would change it.
     * Falling into step can put off the next turn by up to one period.
     */
    public final void sharePhase(long entity, long other) {
        timetable().pin(task(entity), Handles.slot(other));
    }

    /** Undoes {@link #sharePhase}, so that the entity's turns are spread with the rest again. */
    public final void freePhase(long entity) {
        timetable().unpin(task(entity));
    }

    @Override
    long start(long entity) {
        return world.turns.add(this, entity) + 1L;
    }

    @Override
    final void stop(long state) {
        world.turns.remove((int) state - 1);
    }

    abstract void takeTurn(long entity, int elapsedTicks);

    /** Called before an entity sleeps or wakes. */
    void settle(long entity) {}

    final Timetable timetable() {
        return world.turns.timetable;
    }

    final int task(long entity) {
        table.checkUnsealed();
        if (!isOn(entity)) {
            throw new IllegalStateException(
                    "Rule '" + statistics.name + "' is off for " + world.store.describe(entity));
        }
        return (int) state(Handles.slot(entity)) - 1;
    }
}
