package dev.evenkeel.server;

import dev.evenkeel.server.internal.Listing;
import dev.evenkeel.world.Room;
import java.util.concurrent.CompletableFuture;

/** A room that a server lets clients into, and what any thread may know of it. */
abstract sealed class HostedRoom permits DrivenRoom, SharedRoom {
    static final long SECOND = 1_000_000_000;

    final String name;
    final String game;
    final Room room;
    final Occupancy occupancy;

    private volatile Listing listing;
    private volatile boolean inUse;

    /** The room counts as abandoned once it has been empty for {@code emptyNanos}. */
    HostedRoom(String game, Room room, long emptyNanos) {
        name = room.name();
        this.game = game;
        this.room = room;
        listing = new Listing(name, game, 0, 0);
        occupancy = new Occupancy(room.maxPlayers(), emptyNanos, System.nanoTime());
    }

    /** Ends the room for good, between two ticks. The future ends once it is gone. */
    abstract CompletableFuture<Void> close(String reason);

    public final Listing listing() {
        return listing;
    }

    public final int maxPlayers() {
        return room.maxPlayers();
    }

    public final boolean isInUse() {
        return inUse;
    }

    public final boolean isClosed() {
        return room.isClosed();
    }

    /** On the room's thread. */
    final void count() {
        listing = new Listing(
                name, game, room.world().tick(), room.world().players().size());
        inUse = !room.seats().isEmpty();
        occupancy.update(listing.players(), inUse, System.nanoTime());
    }
}
