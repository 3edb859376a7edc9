package dev.evenkeel.protocol;

/** A field that holds text. */
public final class TextField extends Field<TextField> {
    private final int maxBytes;

    TextField(Shape shape, String name, int maxBytes) {
        super(shape, name, FieldType.TEXT);
        this.maxBytes = checkedMaxBytes(maxBytes);
    }

    /** The greatest length, in bytes of UTF-8. */
    public int maxBytes() {
        return maxBytes;
    }
}
