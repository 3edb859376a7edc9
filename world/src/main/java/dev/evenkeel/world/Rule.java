package dev.evenkeel.world;

import static java.util.Objects.requireNonNull;

import dev.evenkeel.protocol.Kind;
import dev.evenkeel.protocol.internal.Handles;
import dev.evenkeel.world.internal.state.Table;

/**
 * Something that each entity of a kind does. It starts when the entity spawns and ends when it dies. Set its options
 * while the game is set up; use the rest on the room's thread.
 *
 * @param <R> the class of the rule itself, which its options return
 */
public abstract sealed class Rule<R extends Rule<R>> permits ActRule, ScheduledRule {
    final World world;
    final Table table;
    final RuleStatistics statistics;
    boolean onAtSpawn = true;

    /** Holds 0 for an entity that has this rule switched off. */
    private int column;

    Rule(World world, Kind kind, String name) {
        this.world = world;
        table = world.store.table(kind);
        statistics = new RuleStatistics(name);
    }

    /**
     * Names it in errors, statistics and saves. The default is its kind, sort and number, such as "miner burst 1", so
     * give names before you reorder the rules of a game that has saves.
     */
    public final R named(String name) {
        R self = self();
        statistics.name = requireNonNull(name, "name");
        return self;
    }

    /** Makes entities spawn with it switched off. */
    public final R offAtSpawn() {
        R self = self();
        onAtSpawn = false;
        return self;
    }

    /** Whether it is on for an entity. */
    public final boolean isOn(long entity) {
        return state(slot(entity)) != 0;
    }

    /** Switches it on for an entity, unless it is on. */
    public final void switchOn(long entity) {
        table.checkUnsealed();
        if (!isOn(entity)) {
            setState(Handles.slot(entity), start(entity));
        }
    }

    /** Switches it off for an entity, at once, and forgets any period, phase or rate that the entity had. */
    public final void switchOff(long entity) {
        table.checkUnsealed();
        if (isOn(entity)) {
            stop(state(Handles.slot(entity)));
            setState(Handles.slot(entity), 0);
        }
    }

    /** Adds its columns, once its name is final. They start at -1 in a save that does not know this rule. */
    void addColumns() {
        column = table.addColumn("rule " + statistics.name, -1);
    }

    /** Returns what the entity's column holds from now on. */
    abstract long start(long entity);

    abstract void stop(long state);

    /** Starts the rule for an entity that has never had it, if it is on at spawn. */
    final void introduce(long entity) {
        if (state(Handles.slot(entity)) == -1) {
            setState(Handles.slot(entity), onAtSpawn ? start(entity) : 0);
        }
    }

    final long state(int slot) {
        return table.columns[column][slot];
    }

    final int slot(long entity) {
        return world.store.slot(entity, table.kind);
    }

    @SuppressWarnings("unchecked") // Every permitted subclass names itself as R.
    final R self() {
        world.rules.checkOpen();
        return (R) this;
    }

    private void setState(int slot, long state) {
        table.columns[column][slot] = state;
    }
}
