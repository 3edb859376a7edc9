package dev.evenkeel.server.internal;

import java.io.IOException;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A server as a {@link Directory} sees it: the rooms that it can run. Thread-safe. */
public interface Host {
    /** A room that this server drives. */
    interface Running {
        Listing listing();

        int maxPlayers();

        /** Whether any player or spectator has a seat. */
        boolean isInUse();

        boolean isClosed();

        /**
         * Ends the room between two ticks, unless it has ended, and tells its clients to come back. First its last save
         * goes to {@code handOver}, on the room's thread, which may name the node that they should turn to.
         */
        CompletableFuture<Void> suspend(String reason, Function<Save, Optional<URI>> handOver);
    }

    /** The game of each standing room, by the room's name. */
    Map<String, String> standingRooms();

    /** The seats in a room of each game that is offered on demand, by the game's name. */
    Map<String, Integer> offeredGames();

    /** The most rooms that it may run. */
    int roomLimit();

    /**
     * Starts a standing room or one of an offered game, anew or from a save.
     *
     * @throws IOException saying why, if the save does not fit the game
     */
    Running run(String name, String game, boolean onDemand, @Nullable Save save, Keeper keeper) throws IOException;
}
