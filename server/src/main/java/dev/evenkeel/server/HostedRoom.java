package dev.evenkeel.server;

import dev.evenkeel.world.Room;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A room, and the task that ticks it on one of the server's room threads. */
final class HostedRoom {
    private static final Logger LOG = LoggerFactory.getLogger(HostedRoom.class);
    private static final long SECOND = 1_000_000_000;

    final String name;
    final Room room;
    volatile Listing listing;

    private final ScheduledExecutorService thread;
    private long advancedAt;

    /** What {@code GET /rooms} says of a room. */
    record Listing(String name, String game, long tick, int players) {}

    HostedRoom(String name, RoomType type, ScheduledExecutorService thread) {
        this.name = name;
        this.thread = thread;
        room = type.rooms.build();
        listing = new Listing(name, type.game, room.world().tick(), 0);
    }

    void start() {
        thread.execute(() -> {
            advancedAt = System.nanoTime();
            advance();
        });
    }

    void close(String reason) {
        thread.execute(() -> room.close(reason));
    }

    private void advance() {
        if (room.isClosed()) {
            return;
        }
        long now = System.nanoTime();
        try {
            room.advance(now - advancedAt);
        } catch (RuntimeException failure) {
            LOG.error("Room {} has stopped", listing.name, failure);
            room.close("The room has stopped after an error");
        }
        advancedAt = now;
        listing = new Listing(
                listing.name,
                listing.game,
                room.world().tick(),
                room.world().players().size());
        long wait = room.step().isPaused() ? Long.MAX_VALUE : room.step().nanosUntilTick();
        if (!thread.isShutdown()) {
            ScheduledFuture<?> unused = thread.schedule(
                    this::advance,
                    now + Math.min(wait, SECOND / room.sendRate()) - System.nanoTime(),
                    TimeUnit.NANOSECONDS);
        }
    }
}
