package dev.evenkeel.protocol;

/** A field that holds a 64-bit integer. JavaScript reads it as a {@code bigint}. */
public final class LongField extends Field<LongField> {
    LongField(Shape shape, String name) {
        super(shape, name, FieldType.LONG);
    }
}
