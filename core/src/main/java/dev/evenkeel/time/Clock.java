package dev.evenkeel.time;

import java.util.concurrent.locks.LockSupport;

/** A source of time that can be waited on. Tests supply a fake one. */
public interface Clock {
    /** The system's monotonic clock. Thread-safe. */
    Clock SYSTEM = new Clock() {
        @Override
        public long nanos() {
            return System.nanoTime();
        }

        @Override
        public void sleep(long nanos) {
            LockSupport.parkNanos(nanos);
        }
    };

    /** Nanoseconds since an arbitrary moment. Never goes back. */
    long nanos();

    /** Waits for about so many nanoseconds, without spinning. It may return early. */
    void sleep(long nanos);
}
