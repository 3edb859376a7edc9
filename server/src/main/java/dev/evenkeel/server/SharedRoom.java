package dev.evenkeel.server;

import dev.evenkeel.world.Room;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** A room that the host program drives from its own loop. The server only looks in on it. */
final class SharedRoom extends HostedRoom {
    private static final long LOOK_MILLIS = 100;

    private final Rooms rooms;
    private final CompletableFuture<Void> ended = new CompletableFuture<>();

    /** A loop that stands still must not come back to a heap of questions. */
    private final AtomicBoolean asked = new AtomicBoolean();

    SharedRoom(String game, Room room, Rooms rooms) {
        super(game, room, Long.MAX_VALUE);
        this.rooms = rooms;
    }

    void lookIn() {
        if (room.isClosed()) {
            rooms.remove(this);
            ended.complete(null);
            return;
        }
        if (asked.compareAndSet(false, true)) {
            room.execute(() -> {
                count();
                asked.set(false);
            });
        }
        rooms.schedule(this::lookIn, TimeUnit.MILLISECONDS.toNanos(LOOK_MILLIS));
    }

    @Override
    CompletableFuture<Void> close(String reason) {
        room.execute(() -> room.close(reason));
        return ended;
    }
}
