package dev.evenkeel.client;

import static java.util.Objects.requireNonNull;

import dev.evenkeel.protocol.FieldType;
import dev.evenkeel.protocol.IntField;
import dev.evenkeel.protocol.RefField;
import dev.evenkeel.protocol.Values;
import dev.evenkeel.protocol.internal.Lane;
import dev.evenkeel.protocol.internal.Layout;
import dev.evenkeel.protocol.internal.Row;
import dev.evenkeel.protocol.internal.Wire;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An entity as a client has it: the values of the last frame, and enough earlier ones to draw it smoothly. It stays
 * readable after it is removed. Use it on the client's thread.
 */
public final class Entity implements Values {
    /** Drawing runs about two frames behind, so this many changes are enough to look back on. */
    private static final int HISTORY = 4;

    final Row row;

    /** The frame whose change to this entity predicts the next, and the last frame that touched it in any way. */
    long changedIn = -1;

    long touchedIn = -1;

    @Nullable
    Removal removal;

    private final Replica replica;
    private final long handle;

    /** Newest first. */
    private final @Nullable Change[] history = new Change[HISTORY];

    /** The lanes went from {@code before} to their next values between two ticks. */
    private static final class Change {
        int[] before = {};
        long fromTick;
        long toTick;
    }

    Entity(Replica replica, long handle, Layout layout) {
        this.replica = replica;
        this.handle = handle;
        row = new Row(layout);
    }

    /** Its handle, the same as on the server. Put it in a command to name this entity. */
    public long handle() {
        return handle;
    }

    /** The name of its kind. */
    public String kind() {
        return row.layout.shape.name();
    }

    /** Whether it has been removed from the replica. */
    public boolean isRemoved() {
        return removal != null;
    }

    /** Whether this client's player owns it. Only then do its owner-only fields hold anything. */
    public boolean isMine() {
        return replica.player != 0
                && row.layout.shape.findField(Wire.OWNER) instanceof IntField
                && get(Wire.OWNER).equals(replica.player);
    }

    /** {@inheritDoc} A reference to an entity that is not in the replica reads as 0. */
    @Override
    public Object get(String field) {
        Object value = row.get(field);
        boolean dangles = row.layout.lanes[row.layout.laneOf(field)].field() instanceof RefField
                && !replica.byHandle.containsKey(value);
        return dangles ? Long.valueOf(0) : value;
    }

    /** The entity that a reference field names, if it is in the replica. */
    public @Nullable Entity target(String field) {
        return replica.byHandle.get(get(field));
    }

    /** Whether the last frame that changed this entity changed this field. Ask it in a change callback. */
    public boolean changed(String field) {
        int at = row.layout.laneOf(field);
        int[] before = previous();
        return before[at] != row.lanes[at] || (row.layout.lanes[at].high() && before[at + 1] != row.lanes[at + 1]);
    }

    /** Where to draw it now. */
    public double x() {
        return smooth(Wire.X);
    }

    /** Where to draw it now. */
    public double y() {
        return smooth(Wire.Y);
    }

    /**
     * A numeric field at the client's {@linkplain Client#renderTick render tick}, between the frames on either side.
     * Angles turn the short way round, and nothing slides across a teleport.
     */
    public double smooth(String field) {
        int at = row.layout.laneOf(field);
        Lane lane = row.layout.lanes[at];
        double tick = replica.clock.renderTick;
        int[] after = row.lanes;
        for (Change change : history) {
            if (change == null || tick >= change.toTick) {
                break;
            }
            if (tick > change.fromTick && !teleported(change.before, after)) {
                double from = lane.toDouble(change.before, at);
                double way = lane.toDouble(after, at) - from;
                double part = (tick - change.fromTick) / (change.toTick - change.fromTick);
                return lane.field().type() == FieldType.ANGLE
                        ? (from + Math.IEEEremainder(way, 360) * part + 360) % 360
                        : from + way * part;
            }
            after = change.before;
        }
        return lane.toDouble(after, at);
    }

    @Override
    public String toString() {
        return row + "#" + handle;
    }

    /** The lanes before the last change. */
    int[] previous() {
        Change last = history[0];
        return last == null ? row.lanes : last.before;
    }

    /** The lanes before the change before that. */
    int[] beforePrevious() {
        return requireNonNull(history[1]).before;
    }

    /** Notes the present lanes, before a frame changes them. */
    void beginChange(long fromTick, long toTick) {
        Change change = history[HISTORY - 1] == null ? new Change() : requireNonNull(history[HISTORY - 1]);
        System.arraycopy(history, 0, history, 1, HISTORY - 1);
        history[0] = change;
        if (change.before.length != row.lanes.length) {
            change.before = new int[row.lanes.length];
        }
        System.arraycopy(row.lanes, 0, change.before, 0, row.lanes.length);
        change.fromTick = fromTick;
        change.toTick = toTick;
    }

    /** The lane of text or bytes counts their changes, so that they compare like any other. */
    void setBlob(int lane, byte[] contents) {
        if (!Arrays.equals(contents, row.blobs[lane])) {
            row.blobs[lane] = contents;
            row.lanes[lane]++;
        }
    }

    void overwrite(Row values) {
        for (int lane = 0; lane < row.lanes.length; lane++) {
            if (row.layout.lanes[lane].isBlob()) {
                setBlob(lane, values.blobs[lane]);
            } else {
                row.lanes[lane] = values.lanes[lane];
            }
        }
    }

    private boolean teleported(int[] before, int[] after) {
        if (row.layout.shape.findField(Wire.TELEPORTS) == null) {
            return false;
        }
        int lane = row.layout.laneOf(Wire.TELEPORTS);
        return before[lane] != after[lane];
    }
}
