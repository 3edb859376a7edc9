package dev.evenkeel.testkit;

import java.util.ArrayDeque;
import java.util.Queue;

/** One direction of a simulated socket: an endless buffer, a bottleneck, and then a delay. Order is kept. */
final class Pipe {
    private final Queue<Packet> inFlight = new ArrayDeque<>();
    private long bottleneckFreeAt;

    private record Packet(long arrivesAt, int bytes, Runnable delivery) {}

    void add(long now, int bytes, long bytesASecond, long delayNanos, Runnable delivery) {
        bottleneckFreeAt = Math.max(now, bottleneckFreeAt) + bytes * 1_000_000_000L / bytesASecond;
        inFlight.add(new Packet(bottleneckFreeAt + delayNanos, bytes, delivery));
    }

    void deliver(long now) {
        while (!inFlight.isEmpty() && inFlight.element().arrivesAt <= now) {
            inFlight.remove().delivery.run();
        }
    }

    /** Whether anything but heartbeats, which are one byte long, is under way. */
    boolean carriesNews() {
        return inFlight.stream().anyMatch(packet -> packet.bytes != 1);
    }

    boolean isEmpty() {
        return inFlight.isEmpty();
    }
}
