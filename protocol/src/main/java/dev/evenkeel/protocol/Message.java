package dev.evenkeel.protocol;

import static java.util.Objects.requireNonNull;

import dev.evenkeel.protocol.internal.BitWriter;
import dev.evenkeel.protocol.internal.Row;

/**
 * An event or a command with its values: {@code build.create().set(x, 120.0).set(y, 80.0)}. Values are checked and
 * quantized as they are set, so both ends read the same. Sending one takes a copy. Not thread-safe.
 */
public final class Message implements Values {
    private final MessageType type;
    private final Row row;

    Message(MessageType type, Row row) {
        this.type = type;
        this.row = row;
    }

    /** Which event or command this is. */
    public MessageType type() {
        return type;
    }

    @Override
    public Object get(String field) {
        return row.get(field);
    }

    /** Sets a field by name, to a value such as {@link #get(String)} returns. */
    public Message set(String field, Object value) {
        row.set(field, requireNonNull(value, "value"));
        return this;
    }

    /** Sets a field. */
    public Message set(BooleanField field, boolean value) {
        return set(field.name(), value);
    }

    /** Sets a field. */
    public Message set(IntField field, int value) {
        return set(field.name(), value);
    }

    /** Sets a field. */
    public Message set(LongField field, long value) {
        return set(field.name(), value);
    }

    /** Sets a field. */
    public Message set(DoubleField field, double value) {
        return set(field.name(), value);
    }

    /** Sets a field. */
    public <T> Message set(EnumField<T> field, T value) {
        return set(field.name(), value.toString());
    }

    /** Sets a field. */
    public Message set(TextField field, String value) {
        return set(field.name(), value);
    }

    /** Sets a field. */
    public Message set(BytesField field, byte[] value) {
        return set(field.name(), value);
    }

    /** Sets a field to an entity's handle, or to 0. */
    public Message set(RefField field, long entity) {
        return set(field.name(), entity);
    }

    /** The values as they travel. {@link MessageType#fromBytes} reads them back. */
    public byte[] toBytes() {
        BitWriter out = new BitWriter();
        row.write(out);
        return out.toBytes();
    }

    @Override
    public String toString() {
        return row.toString();
    }
}
