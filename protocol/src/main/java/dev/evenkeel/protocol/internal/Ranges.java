package dev.evenkeel.protocol.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenkeel.protocol.BytesField;
import dev.evenkeel.protocol.DoubleField;
import dev.evenkeel.protocol.Field;
import dev.evenkeel.protocol.IntField;
import dev.evenkeel.protocol.RefField;
import dev.evenkeel.protocol.TextField;

/** Holds values to what their fields allow. Each check returns the value as it is to be stored, or throws. */
public final class Ranges {
    private Ranges() {}

    public static int check(IntField field, long value) {
        if (value < field.min() || value > field.max()) {
            throw refusal(field, value, "from " + field.min() + " to " + field.max());
        }
        return (int) value;
    }

    public static double check(DoubleField field, double value) {
        if (value >= field.min() && value <= field.max()) {
            return value;
        }
        if (Double.isNaN(value) && field.min() == Double.NEGATIVE_INFINITY && field.max() == Double.POSITIVE_INFINITY) {
            return Double.NaN;
        }
        throw refusal(
                field,
                value,
                Double.isFinite(value) ? "from " + field.min() + " to " + field.max() : "a finite number");
    }

    public static long check(RefField field, long handle) {
        if (handle >>> Handles.BITS != 0) {
            throw refusal(field, handle, "an entity's handle or 0");
        }
        return handle;
    }

    public static byte[] check(TextField field, String text) {
        return checkLength(field, text.getBytes(UTF_8), field.maxBytes());
    }

    public static byte[] check(BytesField field, byte[] bytes) {
        return checkLength(field, bytes, field.maxBytes()).clone();
    }

    public static IllegalArgumentException refusal(Field<?> field, Object value, String allowed) {
        return new IllegalArgumentException(field + " must be " + allowed + ", but was " + value);
    }

    private static byte[] checkLength(Field<?> field, byte[] bytes, int maxBytes) {
        if (bytes.length > maxBytes) {
            throw refusal(field, bytes.length, "at most " + maxBytes + " bytes long");
        }
        return bytes;
    }
}
