package dev.evenkeel.bench;

import java.io.Serializable;

/** A stretch of work that is ready to be timed, once. */
interface Pass {
    /** Does the work, and returns how many ticks or frames that was. */
    int run();

    /** Throws an {@link IllegalStateException} if the work had the wrong result. Not timed. */
    void check();

    /** Prepares passes, outside the timed part. It travels to a fresh JVM with all that it refers to. */
    @FunctionalInterface
    interface Source extends Serializable {
        Pass prepare();
    }
}
