package dev.evenkeel.app;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A stream that never waits for a disk: it gathers bytes, and a thread of its own hands them on ten times a second.
 * After a failure, or when too much has gathered, every write throws.
 */
final class Spool extends OutputStream {
    private static final int MAX_WAITING_BYTES = 64 << 20;
    private static final long PERIOD_MILLIS = 100;

    private final OutputStream target;
    private final Consumer<IOException> onFailure;
    private final CountDownLatch closing = new CountDownLatch(1);
    private final Thread writer = new Thread(this::drain, "spool");
    private ByteArrayOutputStream waiting = new ByteArrayOutputStream();
    private @Nullable IOException failure;

    /** The handler hears of the first failure, on any thread. */
    Spool(OutputStream target, Consumer<IOException> onFailure) {
        this.target = target;
        this.onFailure = onFailure;
        writer.setDaemon(true);
        writer.start();
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
        if (waiting.size() > MAX_WAITING_BYTES) {
            fail(new IOException("the disk has fallen more than 64 MiB behind"));
        }
        throwFailure();
        waiting.write(bytes, offset, length);
    }

    /** Waits until all has been handed on and the target is closed. */
    @Override
    public void close() throws IOException {
        closing.countDown();
        boolean interrupted = Thread.interrupted();
        try {
            writer.join();
        } catch (InterruptedException again) {
            interrupted = true;
            throw new InterruptedIOException("the wait for the disk was interrupted");
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
        throwFailure();
    }

    private void drain() {
        try (target) {
            boolean last = false;
            while (!last) {
                last = closing.await(PERIOD_MILLIS, MILLISECONDS);
                take().writeTo(target);
            }
        } catch (IOException broken) {
            fail(broken);
        } catch (InterruptedException stopped) {
            fail(new InterruptedIOException("the writer was interrupted"));
        }
    }

    private synchronized ByteArrayOutputStream take() {
        ByteArrayOutputStream taken = waiting;
        waiting = new ByteArrayOutputStream();
        return taken;
    }

    private synchronized void fail(IOException cause) {
        if (failure == null) {
            failure = cause;
            onFailure.accept(cause);
        }
    }

    private synchronized void throwFailure() throws IOException {
        if (failure != null) {
            throw new IOException(failure.getMessage(), failure);
        }
    }
}
