package dev.evenkeel.server.internal;

/** Tells a client why it must try again, and perhaps where. */
public final class Retry extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Empty for any of the client's own addresses. */
    public final String address;

    public Retry(String reason) {
        this(reason, "");
    }

    public Retry(String reason, String address) {
        super(reason, null, false, false);
        this.address = address;
    }
}
