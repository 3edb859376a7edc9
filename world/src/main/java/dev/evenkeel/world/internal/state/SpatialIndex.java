package dev.evenkeel.world.internal.state;

import dev.evenkeel.core.internal.IntList;
import java.util.Arrays;

/**
 * Finds the entities of one table by position. Changes are only noted, and {@linkplain #catchUp caught up with} before
 * the next search. If many have changed, each group is sorted anew into a {@link PackedGrid}, which is the faster to
 * search. If few have, they move to their group's {@link Grid}, which follows them one by one. Either way the cost is in
 * proportion to the changes.
 *
 * <p>Searches change nothing, so any number of threads may search while none moves.
 */
public final class SpatialIndex {
    public static final int ALL_GROUPS = -1;

    /** Packing pays once there is a change for every so many slots. */
    private static final int SLOTS_PER_CHANGE = 4;

    final Table table;

    // By slot: the links that chain it into a cell of a grid, and that cell, or its place in a packed grid.
    int[] next = {};
    int[] previous = {};
    int[] cellOf = {};

    private final Grid[] grids;
    private final PackedGrid[] packed;
    private final IntList changed = new IntList();
    private boolean manyChanged = true;

    /** One more than the group in whose grid a slot is, the negative of that for a packed grid, or 0. */
    private int[] placedIn = {};

    SpatialIndex(Table table, int groups) {
        this.table = table;
        grids = new Grid[groups];
        packed = new PackedGrid[groups];
        Arrays.setAll(grids, group -> new Grid(this));
        Arrays.setAll(packed, group -> new PackedGrid(this));
    }

    /** Offers the probe every entity that is within its reach, which may shrink as it goes. */
    public void search(int group, Probe probe) {
        int end = group == ALL_GROUPS ? grids.length : group + 1;
        for (int each = Math.max(0, group); each < end; each++) {
            packed[each].search(probe);
            if (!grids[each].isEmpty()) {
                grids[each].search(probe);
            }
        }
    }

    /** Notes a birth, a death, a move or a change of group. */
    void update(int slot) {
        if (!manyChanged) {
            changed.add(slot);
            manyChanged = changed.size() > table.size / SLOTS_PER_CHANGE;
        }
    }

    void catchUp() {
        if (manyChanged || changed.size() > 0) {
            applyChanges();
        }
    }

    private void applyChanges() {
        if (placedIn.length < table.size) {
            next = Arrays.copyOf(next, table.handles.length);
            previous = Arrays.copyOf(previous, table.handles.length);
            cellOf = Arrays.copyOf(cellOf, table.handles.length);
            placedIn = Arrays.copyOf(placedIn, table.handles.length);
        }
        if (manyChanged) {
            packAll();
        } else {
            for (int i = 0; i < changed.size(); i++) {
                follow(changed.get(i));
            }
        }
        changed.clear();
        manyChanged = false;
    }

    private void packAll() {
        for (int group = 0; group < grids.length; group++) {
            grids[group].clear();
            packed[group].clear();
        }
        for (int slot = 0; slot < table.size; slot++) {
            int home = homeOf(slot);
            placedIn[slot] = -home;
            if (home != 0) {
                packed[home - 1].add(slot);
            }
        }
        for (PackedGrid grid : packed) {
            grid.pack();
        }
    }

    private void follow(int slot) {
        int from = placedIn[slot];
        int to = homeOf(slot);
        placedIn[slot] = to;
        if (from == to && to != 0) {
            grids[to - 1].move(slot);
            return;
        }
        if (from < 0) {
            packed[-from - 1].remove(slot);
        } else if (from > 0) {
            grids[from - 1].remove(slot);
        }
        if (to != 0) {
            grids[to - 1].add(slot);
        }
    }

    /** One more than the group that a slot belongs in, or 0 if nothing lives there. */
    private int homeOf(int slot) {
        if (table.handles[slot] == 0) {
            return 0;
        }
        return grids.length == 1 ? 1 : (int) table.columns[table.groupColumn()][slot] + 1;
    }
}
