package dev.evenkeel.server.internal;

import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Decides which rooms exist and where they run, and keeps their saves: for one server alone, or for a cluster. A future
 * fails with a {@link Refusal} if what was asked cannot be, and with a {@link Retry} if it cannot be yet. Thread-safe.
 */
public interface Directory extends AutoCloseable {
    /** A room, and the address of the node that runs it, which is null for this one. */
    record Place(String room, @Nullable URI node) {}

    /** What the dashboard says of one of a cluster's nodes. */
    record Node(URI address, boolean isSelf, boolean isUp, List<Listing> rooms) {}

    /** Opens the rooms that run here from the start. */
    void open() throws IOException;

    /** All open rooms, oldest first. */
    List<Listing> listings();

    CompletableFuture<Optional<Place>> find(String room);

    /** Makes a room, whose name is known to be fit. */
    CompletableFuture<Place> create(String game, String room);

    /** Counts on a client in the oldest room of a game that has a free seat, or else in a new one. */
    CompletableFuture<Place> joinOrCreate(String game);

    /** The nodes of the cluster, or none. */
    default List<Node> nodes() {
        return List.of();
    }

    /** What keeps this server from running rooms, if anything does. */
    default Optional<String> problem() {
        return Optional.empty();
    }

    /** Ends the rooms that it has opened, and waits for their last saves. */
    @Override
    void close();
}
