package dev.evenkeel.client;

import dev.evenkeel.protocol.internal.ToServer;
import dev.evenkeel.time.Clock;
import java.net.URI;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Keeps one socket open: dials, notices silence, and dials again with back-off. On the client's thread. */
final class Dialer {
    private static final long SECOND = 1_000_000_000;
    private static final long SILENCE = 10 * SECOND;
    private static final long FIRST_WAIT = SECOND / 10;
    private static final long LONGEST_WAIT = 2 * SECOND;

    private final List<URI> addresses;
    private final Transport transport;
    private final Clock clock;
    private @Nullable Line line;
    private @Nullable URI redirect;
    private boolean wasRedirected;
    private int nextAddress;
    private long wait;
    private long nextDialAt;

    /** What a socket reported and when: a message, or else the reason for its close. */
    @SuppressWarnings("ArrayRecordComponent") // These are never compared.
    record Arrival(byte @Nullable [] message, String closeReason, long nanos) {}

    /** One socket, with a queue of its own, so that nothing from an old one is mistaken for news. */
    private final class Line implements Transport.Listener {
        final Queue<Arrival> arrivals = new ConcurrentLinkedQueue<>();
        final Transport.Socket socket;
        long lastHeardAt = clock.nanos();

        Line(URI address) {
            socket = transport.open(address, this);
        }

        @Override
        public void onMessage(byte[] message) {
            arrivals.add(new Arrival(message, "", clock.nanos()));
        }

        @Override
        public void onClose(String reason) {
            arrivals.add(new Arrival(null, reason, clock.nanos()));
        }
    }

    Dialer(List<URI> addresses, Transport transport, Clock clock) {
        this.addresses = addresses;
        this.transport = transport;
        this.clock = clock;
        nextDialAt = clock.nanos();
    }

    /** Opens a socket if there is none and the wait is over, and says whether it did. */
    boolean dial() {
        if (line != null || clock.nanos() - nextDialAt < 0) {
            return false;
        }
        line = new Line(redirect != null ? redirect : addresses.get(nextAddress++ % addresses.size()));
        wasRedirected = redirect != null;
        redirect = null;
        return true;
    }

    @Nullable
    Arrival poll() {
        if (line == null) {
            return null;
        }
        Arrival arrival = line.arrivals.poll();
        long now = clock.nanos();
        if (arrival != null) {
            line.lastHeardAt = now;
            return arrival;
        }
        return now - line.lastHeardAt > SILENCE
                ? new Arrival(null, "The server has been silent for 10 seconds", now)
                : null;
    }

    void send(ToServer message) {
        if (line != null) {
            line.socket.send(message.encode());
        }
    }

    void succeeded() {
        wait = 0;
        wasRedirected = false;
    }

    /**
     * Closes the socket. The next goes to {@code address} if there is one. It is dialed at once after a first failure
     * or a first redirect, and all addresses are tried within the longest wait.
     */
    void hangUp(@Nullable URI address) {
        if (line != null) {
            line.socket.close();
            line = null;
        }
        redirect = address;
        if (address != null && !wasRedirected) {
            nextDialAt = clock.nanos();
            return;
        }
        // Jitter keeps the clients of a server that has restarted from all coming back at once.
        nextDialAt = clock.nanos() + wait / 2 + Math.floorMod(clock.nanos() * 0x9e3779b97f4a7c15L, wait / 2 + 1);
        wait = Math.min(LONGEST_WAIT / addresses.size(), Math.max(FIRST_WAIT, 2 * wait));
    }
}
