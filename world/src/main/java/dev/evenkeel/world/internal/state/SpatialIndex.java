package dev.evenkeel.world.internal.state;

import java.util.Arrays;

/**
 * Finds the entities of one table by position, with a {@link Grid} for each group. The grids share the links that
 * chain slots into cells. Searches change nothing, so any number of threads may search while none moves.
 */
public final class SpatialIndex {
    public static final int ALL_GROUPS = -1;

    final Table table;
    int[] next = {};
    int[] previous = {};
    int[] cellOf = {};

    private final Grid[] grids;

    /** One more than the group in whose grid a slot is, or 0. */
    private int[] placedIn = {};

    SpatialIndex(Table table, int groups) {
        this.table = table;
        grids = new Grid[groups];
        Arrays.setAll(grids, group -> new Grid(this));
        for (int slot = 0; slot < table.size; slot++) {
            if (table.handles[slot] != 0) {
                update(slot);
            }
        }
    }

    /** Offers the probe every entity that is within its reach, which may shrink as it goes. */
    public void search(int group, Probe probe) {
        if (group != ALL_GROUPS) {
            grids[group].search(probe);
            return;
        }
        for (Grid grid : grids) {
            grid.search(probe);
        }
    }

    /** Follows a birth, a move or a change of group. */
    void update(int slot) {
        if (slot >= placedIn.length) {
            next = Arrays.copyOf(next, table.handles.length);
            previous = Arrays.copyOf(previous, table.handles.length);
            cellOf = Arrays.copyOf(cellOf, table.handles.length);
            placedIn = Arrays.copyOf(placedIn, table.handles.length);
        }
        int group = grids.length == 1 ? 0 : (int) table.columns[table.groupColumn()][slot];
        if (placedIn[slot] == group + 1) {
            grids[group].move(slot);
        } else {
            remove(slot);
            placedIn[slot] = group + 1;
            grids[group].add(slot);
        }
    }

    void remove(int slot) {
        if (placedIn[slot] != 0) {
            grids[placedIn[slot] - 1].remove(slot);
            placedIn[slot] = 0;
        }
    }
}
