package dev.evenkeel.bench;

import java.io.Closeable;
import java.io.IOException;

/** A real server and its client, which play a script in real time. In each frame of the script, every entity moves. */
interface LiveGame extends Closeable {
    int FRAMES_A_SECOND = 20;

    /** Starts the server of one system. */
    interface Starter {
        LiveGame start(Script script) throws IOException;
    }

    /** Where the server listens, on loopback. */
    int port();

    /** Connects the client through this port, and waits until it has the state before the first frame. */
    void join(int port) throws IOException;

    /**
     * Plays the script, and waits until the client shows the last frame. It throws if any frame that the client shows
     * differs from the script's.
     *
     * @param afterLastWrite runs when the server has written the last frame
     */
    Timeline play(Runnable afterLastWrite) throws IOException;
}
