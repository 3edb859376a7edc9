package dev.evenkeel.protocol.internal;

import dev.evenkeel.protocol.DoubleField;
import dev.evenkeel.protocol.EnumField;
import dev.evenkeel.protocol.Field;
import dev.evenkeel.protocol.FieldType;
import dev.evenkeel.protocol.IntField;

/**
 * Thirty-two bits of a field, as they travel. A long, an exact double and a reference take two lanes, the high one
 * first. The lane of text or bytes holds only a number that changes when they do.
 *
 * <p>The <i>raw</i> form of a value is how a world stores it: a double's bits, an enum's index, or the integer itself.
 */
public record Lane(Field<?> field, boolean high) {
    private static final int ANGLE_STEPS = 2880;

    public static int count(FieldType type) {
        return type == FieldType.LONG || type == FieldType.DOUBLE || type == FieldType.REFERENCE ? 2 : 1;
    }

    public static boolean isBlob(Field<?> field) {
        return field.type() == FieldType.TEXT || field.type() == FieldType.BYTES;
    }

    /** The raw form of the allowed value nearest to zero. */
    public static long initial(Field<?> field) {
        if (field instanceof IntField ints) {
            return Math.max(ints.min(), Math.min(0, ints.max()));
        }
        if (field instanceof DoubleField doubles) {
            return Double.doubleToRawLongBits(Math.max(doubles.min(), Math.min(0, doubles.max())));
        }
        return 0;
    }

    public static int quantize(long raw, double stepsPerUnit) {
        return (int) Math.rint(Double.longBitsToDouble(raw) * stepsPerUnit);
    }

    public boolean isBlob() {
        return isBlob(field);
    }

    /** The greatest value, taken as unsigned, that can be read. Only an enum has one that a lane can exceed. */
    public long most() {
        return field instanceof EnumField<?> choices ? choices.values().size() - 1 : Long.MAX_VALUE;
    }

    public double stepsPerUnit() {
        return 1 / ((DoubleField) field).step();
    }

    /** This lane of a raw value. */
    public int encode(long raw) {
        return switch (field.type()) {
            case DECIMAL -> quantize(raw, stepsPerUnit());
            case ANGLE ->
                Math.floorMod((int) Math.rint(Double.longBitsToDouble(raw) % 360 * stepsPerUnit()), ANGLE_STEPS);
            case REFERENCE -> high ? (int) (raw >>> Handles.GENERATION_BITS) : Handles.generation(raw);
            default -> (int) (high ? raw >>> 32 : raw);
        };
    }

    /** The value of the whole field as a double, where this is its first lane and is found at {@code at}. */
    public double toDouble(int[] lanes, int at) {
        if (!(field instanceof DoubleField doubles)) {
            return (double) toLong(lanes, at);
        }
        if (field.type() == FieldType.DOUBLE) {
            return Double.longBitsToDouble(toLong(lanes, at));
        }
        double scale = stepsPerUnit();
        if (lanes[at] == Math.rint(doubles.min() * scale)) {
            return doubles.min();
        }
        return lanes[at] == Math.rint(doubles.max() * scale) ? doubles.max() : lanes[at] / scale;
    }

    /** Like {@link #toDouble}, for integers and handles. */
    public long toLong(int[] lanes, int at) {
        int lowBits = field.type() == FieldType.REFERENCE ? Handles.GENERATION_BITS : 32;
        return high ? (long) lanes[at] << lowBits | (lanes[at + 1] & 0xffffffffL) : lanes[at];
    }
}
