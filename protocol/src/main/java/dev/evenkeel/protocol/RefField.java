package dev.evenkeel.protocol;

import dev.evenkeel.protocol.internal.Handles;

/** A field that holds the handle of an entity, or 0 for none. */
public final class RefField extends Field<RefField> {
    RefField(Shape shape, String name) {
        super(shape, name, FieldType.REFERENCE);
    }

    /** Returns the value if it could be a handle, and throws an {@link IllegalArgumentException} if not. */
    public long check(long handle) {
        if (handle >>> Handles.BITS != 0) {
            throw refuse(handle, "an entity's handle or 0");
        }
        return handle;
    }
}
