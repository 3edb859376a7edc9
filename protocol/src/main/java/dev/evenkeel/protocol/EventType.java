package dev.evenkeel.protocol;

/** Something that the server tells clients has happened. Events are never replaced, and arrive in order. */
public final class EventType extends MessageType {
    EventType(Schema schema, String name, int index) {
        super(schema, name, index);
    }
}
