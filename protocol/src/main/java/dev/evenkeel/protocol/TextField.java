package dev.evenkeel.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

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

    /** Returns the text as UTF-8 if it fits, and throws an {@link IllegalArgumentException} if not. */
    public byte[] check(String text) {
        return checkedLength(text.getBytes(UTF_8), maxBytes);
    }
}
