package dev.evenkeel.protocol;

/** A field that holds bytes. */
public final class BytesField extends Field<BytesField> {
    private final int maxBytes;

    BytesField(Shape shape, String name, int maxBytes) {
        super(shape, name, FieldType.BYTES);
        this.maxBytes = checkedMaxBytes(maxBytes);
    }

    /** The greatest length. */
    public int maxBytes() {
        return maxBytes;
    }
}
