package dev.evenkeel.server;

import dev.evenkeel.world.Refusal;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The rooms of a server, by name. Thread-safe. */
final class Rooms {
    private final Map<String, RoomType> games;
    private final Supplier<ScheduledExecutorService> threads;
    private final Map<String, HostedRoom> byName = new LinkedHashMap<>();

    Rooms(Map<String, RoomType> games, Supplier<ScheduledExecutorService> threads) {
        this.games = games;
        this.threads = threads;
    }

    synchronized @Nullable HostedRoom find(String name) {
        return byName.get(name);
    }

    synchronized Collection<HostedRoom> all() {
        return List.copyOf(byName.values());
    }

    /** Makes a room off the caller's thread. The future fails with a {@link Refusal} that says why it cannot. */
    CompletableFuture<HostedRoom> create(String game, String name) {
        return CompletableFuture.supplyAsync(() -> make(game, name), threads.get());
    }

    /** Finds a room of a game, or else makes one as {@link #create} does. */
    CompletableFuture<HostedRoom> joinOrCreate(String game) {
        return all().stream()
                .filter(hosted -> hosted.listing.game().equals(game))
                .findFirst()
                .map(CompletableFuture::completedFuture)
                .orElseGet(() -> create(game, UUID.randomUUID().toString()));
    }

    synchronized HostedRoom open(String name, RoomType type) {
        if (byName.containsKey(name)) {
            throw new Refusal("There is already a room of that name");
        }
        HostedRoom hosted = new HostedRoom(name, type, threads.get());
        byName.put(name, hosted);
        return hosted;
    }

    private HostedRoom make(String game, String name) {
        RoomType type = games.get(game);
        if (type == null) {
            throw new Refusal("There is no such game");
        }
        HostedRoom hosted = open(name, type);
        hosted.start();
        return hosted;
    }
}
