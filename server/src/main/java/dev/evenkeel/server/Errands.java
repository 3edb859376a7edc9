package dev.evenkeel.server;

import io.netty.channel.EventLoop;
import io.netty.util.concurrent.AbstractEventExecutor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Hands tasks to an event loop, in order with all its others, but wakes it at most once a millisecond. A room that
 * sends to a thousand clients would otherwise wake it a thousand times, which costs as much as the writes. Thread-safe.
 */
final class Errands {
    private static final ThreadLocal<@Nullable Errands> OF_THREAD = new ThreadLocal<>();

    private final EventLoop loop;
    private final AtomicBoolean willWake = new AtomicBoolean();

    private Errands(EventLoop loop) {
        this.loop = loop;
    }

    /** Call it on the loop's own thread. */
    static Errands of(EventLoop loop) {
        Errands errands = OF_THREAD.get();
        if (errands == null) {
            errands = new Errands(loop);
            OF_THREAD.set(errands);
        }
        return errands;
    }

    void add(Runnable task, Runnable ifShutDown) {
        try {
            ((AbstractEventExecutor) loop).lazyExecute(task);
        } catch (RejectedExecutionException shutDown) {
            ifShutDown.run();
            return;
        }
        if (!loop.isShuttingDown() && willWake.compareAndSet(false, true)) {
            ScheduledFuture<?> unused = loop.schedule(() -> willWake.set(false), 1, TimeUnit.MILLISECONDS);
        }
    }
}
