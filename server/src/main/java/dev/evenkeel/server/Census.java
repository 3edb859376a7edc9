package dev.evenkeel.server;

import io.netty.channel.Channel;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Counts open connections against their limits. Thread-safe. */
@SuppressWarnings("FutureReturnValueIgnored") // Adding a listener returns the same future.
final class Census {
    /** So many connections beyond the limits may wait to be told why. Any more are dropped. */
    private static final int MAX_TURNED_AWAY = 256;

    private final Limits limits;
    private final Map<InetAddress, Integer> byAddress = new HashMap<>();
    private int open;
    private int turnedAway;

    Census(Limits limits) {
        this.limits = limits;
    }

    /**
     * Counts a connection until it closes, or else returns why it cannot stay.
     *
     * @param address null for a proxy, whose client is known only from its request
     */
    synchronized @Nullable String enter(Channel channel, @Nullable InetAddress address) {
        String refusal = open >= limits.connections
                ? "The server is full: it takes " + limits.connections + " connections"
                : address == null ? null : identify(channel, address);
        if (refusal == null) {
            open++;
        } else {
            turnedAway++;
        }
        channel.closeFuture().addListener(closed -> leave(refusal == null));
        if (refusal != null && turnedAway > MAX_TURNED_AWAY) {
            channel.close();
        }
        return refusal;
    }

    /** Counts a connection against its client's address, or else returns why it cannot stay. */
    synchronized @Nullable String identify(Channel channel, InetAddress address) {
        if (byAddress.getOrDefault(address, 0) >= limits.connectionsPerAddress) {
            return "The server takes " + limits.connectionsPerAddress + " connections from one address";
        }
        byAddress.merge(address, 1, Integer::sum);
        channel.closeFuture().addListener(closed -> forget(address));
        return null;
    }

    private synchronized void leave(boolean stayed) {
        if (stayed) {
            open--;
        } else {
            turnedAway--;
        }
    }

    private synchronized void forget(InetAddress address) {
        byAddress.computeIfPresent(address, (same, count) -> count == 1 ? null : count - 1);
    }
}
