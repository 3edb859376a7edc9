package dev.evenkeel.server.internal;

/** Takes the saves of one room, on that room's thread, and must never wait. */
public interface Keeper {
    /** Whether the room is still this server's to run. While it is not, the room stands still. */
    default boolean mayRun() {
        return true;
    }

    /** Whether a save would have to queue. Waiting instead keeps a slow disk from filling the heap. */
    boolean isWriting();

    void write(Save save);

    /** Forgets a room that has closed for good. */
    void delete();
}
