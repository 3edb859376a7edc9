package dev.evenkeel.protocol;

import java.util.Locale;

/** What a field holds. The order is part of the wire format. */
public enum FieldType {
    /** True or false. */
    BOOLEAN,
    /** A 32-bit integer. */
    INT,
    /** A 64-bit integer. */
    LONG,
    /** A number sent to the nearest step. */
    DECIMAL,
    /** Degrees. */
    ANGLE,
    /** A double, sent exactly. */
    DOUBLE,
    /** One of a list of values. */
    ENUM,
    /** Text. */
    TEXT,
    /** Bytes. */
    BYTES,
    /** The handle of an entity. */
    REFERENCE;

    /** The name in lower case, as errors and the JavaScript client give it. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
