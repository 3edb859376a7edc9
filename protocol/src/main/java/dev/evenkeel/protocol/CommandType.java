package dev.evenkeel.protocol;

/** Something that clients can ask the server to do. The server checks each value against its field's range. */
public final class CommandType extends MessageType {
    private boolean newestOnly;

    CommandType(Schema schema, String name, int index) {
        super(schema, name, index);
    }

    /** Lets a newer one replace one that the client has not sent yet, as suits the position of a stick. */
    public CommandType newestOnly() {
        schema.checkOpen(this);
        newestOnly = true;
        return this;
    }

    /** See {@link #newestOnly()}. */
    public boolean isNewestOnly() {
        return newestOnly;
    }
}
