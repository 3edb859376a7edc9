package dev.evenkeel.protocol;

/** A field that holds the handle of an entity, or 0 for none. */
public final class RefField extends Field<RefField> {
    RefField(Shape shape, String name) {
        super(shape, name, FieldType.REFERENCE);
    }
}
