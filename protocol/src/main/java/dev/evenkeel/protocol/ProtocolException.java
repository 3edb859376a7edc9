package dev.evenkeel.protocol;

/** Bytes that do not follow the wire format, or values in them that the schema does not allow. */
public final class ProtocolException extends RuntimeException {
    /** Makes one that says what was wrong. */
    public ProtocolException(String message) {
        super(message);
    }
}
