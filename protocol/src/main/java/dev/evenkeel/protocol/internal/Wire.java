package dev.evenkeel.protocol.internal;

/** The numbers and names that the wire format fixes. */
public final class Wire {
    public static final int VERSION = 1;
    public static final int MAX_TEXT_BYTES = 65_535;

    // The built-in fields.
    public static final String X = "x";
    public static final String Y = "y";
    public static final String TELEPORTS = "teleports";
    public static final String OWNER = "owner";
    public static final String PARENT = "parent";

    // The first byte of a frame: FRAME, and any of the flags.
    public static final int FRAME = 0x80;
    public static final int READY = 0x01;
    public static final int QUIET = 0x02;
    public static final int APPLIED = 0x04;
    public static final int MISSED = 0x08;
    public static final int AUDITED = 0x10;

    // How one lane of a block of entities is coded.
    public static final int SAME = 0;
    public static final int DIFFERENCE = 1;
    public static final int PREDICTED = 2;
    public static final int SPARSE = 3;

    private Wire() {}
}
