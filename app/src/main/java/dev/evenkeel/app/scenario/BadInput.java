package dev.evenkeel.app.scenario;

/** A mistake of the user's. Its message says where and what, and is all that they need to see. */
public final class BadInput extends RuntimeException {
    /** A mistake that this sentence describes. */
    public BadInput(String message) {
        super(message);
    }

    /** A mistake that this sentence describes, which another exception brought to light. */
    public BadInput(String message, Throwable cause) {
        super(message, cause);
    }
}
