package dev.evenkeel.client;

/** Where a {@link Client} stands with its server. */
public enum Status {
    /** It has never been welcomed, and is trying. */
    CONNECTING,

    /** It has a seat, and frames arrive. */
    CONNECTED,

    /** It has lost its link, and is trying to get back to its seat. The replica stays as it was. */
    RECONNECTING,

    /** It has ended for good. */
    CLOSED
}
