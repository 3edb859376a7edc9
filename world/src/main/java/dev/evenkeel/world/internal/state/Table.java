package dev.evenkeel.world.internal.state;

import static java.util.Objects.requireNonNull;

import dev.evenkeel.core.internal.IntList;
import dev.evenkeel.protocol.DoubleField;
import dev.evenkeel.protocol.EnumField;
import dev.evenkeel.protocol.Field;
import dev.evenkeel.protocol.Kind;
import dev.evenkeel.protocol.internal.Handles;
import dev.evenkeel.protocol.internal.Lane;
import dev.evenkeel.protocol.internal.Ranges;
import dev.evenkeel.protocol.internal.Wire;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The entities of one kind: a column of {@linkplain Lane raw values} for each field, then the columns that rules add,
 * all indexed by slot. A dead entity's slot is free again after the tick, under a new generation.
 */
public final class Table {
    public static final int ABSENT = -1;

    private static final byte[] EMPTY = {};

    public final Kind kind;
    public final int xColumn;
    public final int yColumn;
    public final int teleportsColumn;
    public final int ownerColumn;
    public final int parentColumn;

    /** The slots that were born, died or had a replicated field written since the last send. */
    public final SlotSet changed = new SlotSet();

    /** The handle in each slot, or 0 if nothing lives there. */
    public long[] handles = new long[16];

    public long[][] columns = {};

    /** The contents of text and bytes fields, whose columns hold a number that changes with them. */
    public final byte[][][] blobs;

    /** How often each replicated field has been written, so that a frame can pass over those that have not. */
    public final long[] writes;

    public long birthsAndDeaths;

    /** Set while rules run on several threads, when only server-only fields may be written. */
    public boolean sealed;

    final List<String> columnNames = new ArrayList<>();
    final IntList freeSlots = new IntList();
    final IntList dyingSlots = new IntList();

    /** Negated while the slot is dead. Handles are checked here, where no write to a column can change the answer. */
    int[] generations = new int[16];

    int size;
    int count;

    private final @Nullable DoubleField xField;
    private final @Nullable DoubleField yField;

    /** Both coordinates may be anything up to this far from zero. Negative if the kind has no position. */
    private final double safeCoordinate;

    private final Role[] roles;
    private long[] initial = {};
    private int groupColumn = ABSENT;
    private @Nullable SpatialIndex index;
    private int blobVersion;

    private enum Role {
        KEPT,
        SENT,
        BUILT_IN
    }

    Table(Kind kind) {
        this.kind = kind;
        roles = new Role[kind.fields().size()];
        blobs = new byte[roles.length][][];
        writes = new long[roles.length];
        for (Field<?> field : kind.fields()) {
            int column = addColumn("field " + field.name(), Lane.initial(field));
            roles[column] = field.isServerOnly() ? Role.KEPT : Role.SENT;
            blobs[column] = new byte[Lane.isBlob(field) ? handles.length : 0][];
        }
        xColumn = builtIn(kind.isPositioned(), Wire.X);
        yColumn = builtIn(kind.isPositioned(), Wire.Y);
        teleportsColumn = builtIn(kind.isPositioned(), Wire.TELEPORTS);
        ownerColumn = builtIn(kind.isOwned(), Wire.OWNER);
        parentColumn = builtIn(kind.isChild(), Wire.PARENT);
        xField = kind.isPositioned() ? (DoubleField) kind.fields().get(xColumn) : null;
        yField = kind.isPositioned() ? (DoubleField) kind.fields().get(yColumn) : null;
        safeCoordinate = xField == null || yField == null
                ? -1
                : Math.min(Math.min(xField.max(), -xField.min()), Math.min(yField.max(), -yField.min()));
    }

    /** Adds a column that is saved under a name, before the first spawn. */
    public int addColumn(String name, long initialValue) {
        int column = columns.length;
        columnNames.add(name);
        columns = Arrays.copyOf(columns, column + 1);
        columns[column] = new long[handles.length];
        initial = Arrays.copyOf(initial, column + 1);
        initial[column] = initialValue;
        return column;
    }

    /** One more than the highest slot ever used. */
    public int size() {
        return size;
    }

    public int count() {
        return count;
    }

    /** Whether a handle, which may be any number, names one of the living here. */
    public boolean holds(long entity) {
        int slot = Handles.slot(entity);
        return Handles.kind(entity) == kind.index() && slot < size && generations[slot] == Handles.generation(entity);
    }

    /** The same as {@link #handles}, but read from the memory that {@link #holds} is about to need anyway. */
    public long handleOfLiving(int slot) {
        return Handles.of(kind.index(), slot, generations[slot]);
    }

    public double x(int slot) {
        return Double.longBitsToDouble(columns[xColumn][slot]);
    }

    public double y(int slot) {
        return Double.longBitsToDouble(columns[yColumn][slot]);
    }

    /** A write by a game's rule. */
    public void set(int column, int slot, long raw) {
        if (roles[column] == Role.BUILT_IN) {
            throw new IllegalArgumentException(
                    kind.fields().get(column) + " is built in. Use the world's move, teleport, setOwner or setParent.");
        }
        if (roles[column] == Role.SENT) {
            setBuiltIn(column, slot, raw);
        } else {
            columns[column][slot] = raw;
        }
        if (column == groupColumn && index != null) {
            checkUnsealed();
            index.update(slot);
        }
    }

    public void setBuiltIn(int column, int slot, long raw) {
        checkUnsealed();
        columns[column][slot] = raw;
        changed.add(slot);
        writes[column]++;
    }

    public void setBlob(int column, int slot, byte[] contents) {
        set(column, slot, Arrays.equals(contents, blobs[column][slot]) ? columns[column][slot] : ++blobVersion);
        blobs[column][slot] = contents;
    }

    public void checkPosition(double x, double y) {
        if (!(Math.abs(x) <= safeCoordinate && Math.abs(y) <= safeCoordinate)) {
            checkFarPosition(x, y);
        }
    }

    private void checkFarPosition(double x, double y) {
        if (xField == null || yField == null) {
            throw new IllegalArgumentException(kind + " has no position. Declare it positioned().");
        }
        Ranges.check(xField, x);
        Ranges.check(yField, y);
    }

    public void move(int slot, double x, double y) {
        checkUnsealed();
        checkPosition(x, y);
        columns[xColumn][slot] = Double.doubleToRawLongBits(x);
        columns[yColumn][slot] = Double.doubleToRawLongBits(y);
        changed.add(slot);
        writes[xColumn]++;
        writes[yColumn]++;
        if (index != null) {
            index.update(slot);
        }
    }

    /** Splits the index by the values of an enum field. */
    public void groupBy(EnumField<?> field) {
        groupColumn = field.index();
        dropIndex();
    }

    void dropIndex() {
        index = null;
    }

    public int groupColumn() {
        return groupColumn;
    }

    /** The index, up to date. It is made when first asked for, so a kind that nobody searches pays nothing for it. */
    public SpatialIndex index() {
        if (index == null) {
            index = new SpatialIndex(
                    this,
                    groupColumn == ABSENT
                            ? 1
                            : ((EnumField<?>) kind.fields().get(groupColumn))
                                    .values()
                                    .size());
        }
        index.catchUp();
        return index;
    }

    public void checkUnsealed() {
        if (sealed) {
            throw new IllegalStateException("A parallel rule may write only the server-only fields of its own entity");
        }
    }

    /** Takes a slot. The first {@link #move} puts a positioned entity in the index. */
    public long spawn() {
        checkUnsealed();
        int slot = freeSlots.size() > 0 ? freeSlots.removeLast() : newSlot();
        reset(slot);
        generations[slot] = 1 - generations[slot];
        handles[slot] = Handles.of(kind.index(), slot, generations[slot]);
        count++;
        birthsAndDeaths++;
        changed.add(slot);
        return handles[slot];
    }

    void kill(int slot) {
        if (index != null) {
            index.update(slot);
        }
        handles[slot] = 0;
        count--;
        birthsAndDeaths++;
        changed.add(slot);
        // A slot whose generations have run out is never used again, so no handle ever finds a later entity.
        if (generations[slot] < Handles.MAX_GENERATION) {
            dyingSlots.add(slot);
        }
        generations[slot] = -generations[slot];
    }

    void reclaim() {
        freeSlots.addAll(dyingSlots);
        dyingSlots.clear();
    }

    void reset(int slot) {
        for (int column = 0; column < columns.length; column++) {
            columns[column][slot] = initial[column];
        }
        for (byte[][] contents : blobs) {
            if (contents.length > 0) {
                contents[slot] = EMPTY;
            }
        }
    }

    int newSlot() {
        if (size > Handles.MAX_SLOT) {
            throw new IllegalStateException("Cannot spawn another " + kind + ": the limit for one kind is " + size);
        }
        if (size == handles.length) {
            int capacity = size + size / 2;
            handles = Arrays.copyOf(handles, capacity);
            generations = Arrays.copyOf(generations, capacity);
            Arrays.setAll(columns, column -> Arrays.copyOf(columns[column], capacity));
            Arrays.setAll(blobs, column -> Arrays.copyOf(blobs[column], blobs[column].length > 0 ? capacity : 0));
        }
        return size++;
    }

    private int builtIn(boolean present, String name) {
        if (!present) {
            return ABSENT;
        }
        int column = requireNonNull(kind.findField(name)).index();
        roles[column] = Role.BUILT_IN;
        return column;
    }
}
