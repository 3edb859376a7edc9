package dev.evenkeel.protocol;

/** A field that is true or false. */
public final class BooleanField extends Field<BooleanField> {
    BooleanField(Shape shape, String name) {
        super(shape, name, FieldType.BOOLEAN);
    }
}
