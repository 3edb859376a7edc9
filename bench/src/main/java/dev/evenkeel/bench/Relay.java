package dev.evenkeel.bench;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A TCP relay on loopback that acts as a link of some width and length. Bytes cross one after another, so an idle link
 * saves up no credit. Each direction of a connection holds at most 32 KiB; beyond that, the sender's socket backs up.
 */
final class Relay implements Closeable {
    static final InetAddress HOST = InetAddress.getLoopbackAddress();
    static final double WIDE = Double.POSITIVE_INFINITY;

    /** Small, so that the end of a message hardly waits for the start of the next. */
    private static final int PIECE_BYTES = 64;

    private static final int MAX_PIECES = 512;

    private final ServerSocket listener = new ServerSocket(0, 0, HOST);
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final AtomicLong bytesToClients = new AtomicLong();
    private final long oneWayNanos;
    private volatile double bytesASecond;

    /** Bytes on their way. An empty piece ends the stream. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Piece(byte[] bytes, int length, long enteredNanos) {}

    private interface Job {
        void run() throws IOException, InterruptedException;
    }

    Relay(int serverPort, double bytesASecond, Duration roundTrip) throws IOException {
        this.bytesASecond = bytesASecond;
        oneWayNanos = roundTrip.toNanos() / 2;
        start(() -> {
            while (!listener.isClosed()) {
                Socket client = adopt(listener.accept());
                Socket server = adopt(new Socket(HOST, serverPort));
                carry(client, server, new AtomicLong());
                carry(server, client, bytesToClients);
            }
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    /** All that has been passed to clients, with its framing. */
    long bytesToClients() {
        return bytesToClients.get();
    }

    /** Lifts the limit on the rate, so that a backlog drains at once. */
    void widen() {
        bytesASecond = WIDE;
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    private Socket adopt(Socket socket) throws IOException {
        sockets.add(socket);
        socket.setTcpNoDelay(true);
        return socket;
    }

    private void carry(Socket from, Socket to, AtomicLong passed) {
        BlockingQueue<Piece> pieces = new ArrayBlockingQueue<>(MAX_PIECES);
        start(() -> receive(from, pieces));
        start(() -> deliver(pieces, to, passed));
    }

    private static void receive(Socket from, BlockingQueue<Piece> pieces) throws IOException, InterruptedException {
        int length;
        do {
            byte[] bytes = new byte[PIECE_BYTES];
            length = Math.max(0, from.getInputStream().read(bytes));
            pieces.put(new Piece(bytes, length, System.nanoTime()));
        } while (length > 0);
    }

    private void deliver(BlockingQueue<Piece> pieces, Socket to, AtomicLong passed)
            throws IOException, InterruptedException {
        // Kept as a schedule, so that a sleep that runs long costs the link none of its rate.
        long busyUntil = Long.MIN_VALUE;
        for (Piece piece = pieces.take(); piece.length > 0; piece = pieces.take()) {
            busyUntil = Math.max(busyUntil, piece.enteredNanos) + Math.round(piece.length * 1e9 / bytesASecond);
            TimeUnit.NANOSECONDS.sleep(busyUntil + oneWayNanos - System.nanoTime());
            passed.addAndGet(piece.length);
            to.getOutputStream().write(piece.bytes, 0, piece.length);
        }
        to.shutdownOutput();
    }

    private void start(Job job) {
        threads.execute(() -> {
            try {
                job.run();
            } catch (IOException | InterruptedException closed) {
                // One end has gone. If that was too soon, the client never reaches the last frame, and says so.
            }
        });
    }
}
