package dev.evenkeel.protocol;

import dev.evenkeel.protocol.internal.BitReader;
import dev.evenkeel.protocol.internal.Layout;
import dev.evenkeel.protocol.internal.Row;
import org.jspecify.annotations.Nullable;

/** An event or a command. */
public abstract sealed class MessageType extends Shape permits EventType, CommandType {
    private @Nullable Layout layout;

    MessageType(Schema schema, String name, int index) {
        super(schema, name, index);
    }

    /** A new message of this type, with every field at the allowed value nearest to zero. Freezes the schema. */
    public final Message create() {
        return new Message(this, Row.initial(layout()));
    }

    /**
     * Reads what {@link Message#toBytes} wrote.
     *
     * @throws ProtocolException if the bytes are garbled or a value is out of range
     */
    public final Message fromBytes(byte[] bytes) {
        BitReader in = new BitReader(bytes);
        Row row = Row.read(layout(), in);
        in.end();
        row.checkRanges();
        return new Message(this, row);
    }

    /** Threads may race here: a layout is immutable, and each would make the same one. */
    private Layout layout() {
        Layout known = layout;
        if (known == null) {
            schema.freeze();
            known = new Layout(this);
            layout = known;
        }
        return known;
    }
}
