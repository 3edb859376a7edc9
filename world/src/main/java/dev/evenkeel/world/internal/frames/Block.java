package dev.evenkeel.world.internal.frames;

import dev.evenkeel.core.internal.IntList;
import dev.evenkeel.protocol.Field;
import dev.evenkeel.protocol.FieldType;
import dev.evenkeel.protocol.internal.BitWriter;
import dev.evenkeel.protocol.internal.Lane;
import dev.evenkeel.protocol.internal.Layout;
import dev.evenkeel.protocol.internal.Wire;
import dev.evenkeel.world.internal.state.Table;
import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * The additions or the changes of one kind in one frame, as a column of differences for each lane. An addition is a
 * difference from zero.
 */
final class Block {
    private static final byte[] EMPTY = {};

    final IntList slots = new IntList();

    /** Where the entities are in the mirror. Additions have none until they are inserted. */
    final IntList ranks = new IntList();

    private final Table table;
    private final Lane[] lanes;
    private final boolean additions;
    private final int[][] differences;

    /** Whether any entity differs in each lane. */
    private final boolean[] differs;

    private final long[] bitsByLane;
    private final LaneCoder coder = new LaneCoder();

    /** For each entity: first, all its differences or'ed together; later, its trend in the lane being written. */
    private int[] scratch = {};

    Block(Table table, Layout layout, boolean additions) {
        this.table = table;
        this.additions = additions;
        lanes = layout.lanes;
        differences = new int[lanes.length][0];
        differs = new boolean[lanes.length];
        bitsByLane = new long[lanes.length];
    }

    int size() {
        return slots.size();
    }

    void clear() {
        slots.clear();
        ranks.clear();
    }

    /** Works out the differences of the entities listed so far, and drops changes that turn out to be none. */
    void measure(Sight sight, Mirror mirror) {
        int size = size();
        if (size == 0) {
            return;
        }
        if (size > scratch.length) {
            scratch = new int[size + size / 4];
            Arrays.setAll(differences, lane -> new int[scratch.length]);
        }
        Arrays.fill(scratch, 0, size, 0);
        for (int lane = 0; lane < lanes.length; lane++) {
            gather(sight, lanes[lane], differences[lane]);
            differs[lane] = additions ? any(differences[lane]) : subtract(differences[lane], mirror.values(lane));
        }
        for (int i = 0; i < size && !additions; i++) {
            if (scratch[i] == 0) {
                keep(at -> scratch[at] != 0);
                return;
            }
        }
    }

    /** Keeps only the entities at some places. */
    void keep(IntPredicate wanted) {
        int kept = 0;
        for (int i = 0; i < size(); i++) {
            if (wanted.test(i)) {
                slots.set(kept, slots.get(i));
                if (!additions) {
                    ranks.set(kept, ranks.get(i));
                }
                for (int[] lane : differences) {
                    lane[kept] = lane[i];
                }
                kept++;
            }
        }
        slots.resize(kept);
        ranks.resize(additions ? 0 : kept);
    }

    void write(BitWriter out, Mirror mirror, int lastFrame, int scale) {
        for (int lane = 0; lane < lanes.length; lane++) {
            long start = out.bitLength();
            if (!differs[lane]) {
                out.bits(Wire.SAME, 2);
            } else if (lanes[lane].isBlob()) {
                writeBlobs(out, lane, mirror);
            } else {
                coder.write(out, differences[lane], trends(mirror, lane, lastFrame), size(), scale);
            }
            bitsByLane[lane] = out.bitLength() - start;
        }
    }

    /** Applies the block to the mirror as its clients will, and counts what was sent to each of them. */
    void commit(Mirror mirror, int frame, Traffic traffic, int clients) {
        int size = size();
        if (size == 0) {
            return;
        }
        int[] at = ranks.array();
        for (int lane = 0; lane < lanes.length; lane++) {
            int[] values = mirror.values(lane);
            int[] changes = mirror.changes(lane);
            int[] difference = differences[lane];
            int updates = 0;
            for (int i = 0; i < size; i++) {
                values[at[i]] += difference[i];
                changes[at[i]] = difference[i];
                updates += (difference[i] | -difference[i]) >>> 31;
            }
            updates -= lane > 0 && lanes[lane - 1].high() ? bothDiffer(differences[lane - 1], difference) : 0;
            traffic.count(lanes[lane].field(), additions ? 0 : (long) updates * clients, bitsByLane[lane] * clients);
        }
        int[] changedIn = mirror.changedIn();
        for (int i = 0; i < size; i++) {
            changedIn[at[i]] = additions ? Mirror.NEVER : frame;
        }
    }

    /** The two commonest sorts of lane get loops of their own. */
    private void gather(Sight sight, Lane lane, int[] into) {
        int size = size();
        int[] from = slots.array();
        Field<?> field = lane.field();
        long[] column = table.columns[field.index()];
        if (field.type() == FieldType.DECIMAL && !field.isOwnerOnly()) {
            double stepsPerUnit = lane.stepsPerUnit();
            for (int i = 0; i < size; i++) {
                into[i] = Lane.quantize(column[from[i]], stepsPerUnit);
            }
        } else if ((field.type() == FieldType.INT || field.type() == FieldType.ENUM) && !field.isOwnerOnly()) {
            for (int i = 0; i < size; i++) {
                into[i] = (int) column[from[i]];
            }
        } else {
            for (int i = 0; i < size; i++) {
                into[i] = sight.lane(table, from[i], lane);
            }
        }
    }

    private boolean subtract(int[] current, int[] sent) {
        int size = size();
        int[] at = ranks.array();
        int any = 0;
        for (int i = 0; i < size; i++) {
            int difference = current[i] - sent[at[i]];
            current[i] = difference;
            scratch[i] |= difference;
            any |= difference;
        }
        return any != 0;
    }

    private boolean any(int[] difference) {
        return bothDiffer(difference, difference) > 0;
    }

    private int bothDiffer(int[] first, int[] second) {
        int count = 0;
        for (int i = 0; i < size(); i++) {
            count += first[i] != 0 && second[i] != 0 ? 1 : 0;
        }
        return count;
    }

    /** Each entity's change in the last frame, or 0 if it had none. */
    private int[] trends(Mirror mirror, int lane, int lastFrame) {
        int size = size();
        int[] trends = scratch;
        if (additions) {
            Arrays.fill(trends, 0, size, 0);
            return trends;
        }
        int[] at = ranks.array();
        int[] changedIn = mirror.changedIn();
        int[] changes = mirror.changes(lane);
        for (int i = 0; i < size; i++) {
            trends[i] = changedIn[at[i]] == lastFrame ? changes[at[i]] : 0;
        }
        return trends;
    }

    private void writeBlobs(BitWriter out, int lane, Mirror mirror) {
        out.bits(Wire.SPARSE, 2).bits(0, 5);
        for (int i = 0; i < size(); i++) {
            int difference = differences[lane][i];
            out.flag(difference != 0);
            if (difference != 0) {
                boolean hidden = !additions && mirror.values(lane)[ranks.get(i)] + difference == 0;
                out.bytes(hidden ? EMPTY : table.blobs[lanes[lane].field().index()][slots.get(i)]);
            }
        }
    }
}
