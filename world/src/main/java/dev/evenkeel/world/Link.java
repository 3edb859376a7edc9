package dev.evenkeel.world;

/** The way from a room to one client: reliable, ordered, and in whole messages. Called on the room's thread only. */
public interface Link {
    /**
     * Sends one message, without blocking or throwing. The bytes are reused once this returns, so copy them. Frames are
     * paced, but answers to requests are not: a link that can back up should close itself past a limit.
     */
    void send(byte[] bytes, int offset, int length);

    /** Closes the link, after what was sent has gone out. */
    void close();
}
