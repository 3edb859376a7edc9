package dev.evenkeel.server;

import static java.util.Objects.requireNonNull;

import dev.evenkeel.server.internal.Directory;
import dev.evenkeel.server.internal.Keeper;
import dev.evenkeel.server.internal.Listing;
import dev.evenkeel.server.internal.Save;
import dev.evenkeel.server.internal.Threads;
import dev.evenkeel.world.Refusal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The directory of a server that is on its own. One thread, the lobby, makes all rooms that are asked for, so two
 * requests never race, and a large world holds up neither a tick nor a socket while it is built.
 */
final class Standalone implements Directory {
    private static final Logger LOG = LoggerFactory.getLogger(Standalone.class);

    private final Rooms rooms;
    private final @Nullable Saves saves;
    private final ExecutorService lobby = Threads.pool("lobby", 1);

    Standalone(Rooms rooms, @Nullable Saves saves) {
        this.rooms = rooms;
        this.saves = saves;
    }

    /** No room ticks, and no save is written, unless all the saves open. */
    @Override
    public void open() throws IOException {
        List<DrivenRoom> opened = new ArrayList<>();
        try {
            openAll(opened);
        } catch (IOException | RuntimeException failure) {
            opened.forEach(driven -> driven.room.suspend("The server could not start"));
            throw failure;
        }
        opened.forEach(rooms::start);
    }

    @Override
    public List<Listing> listings() {
        return rooms.all().stream().map(HostedRoom::listing).toList();
    }

    @Override
    public CompletableFuture<Optional<Place>> find(String room) {
        return CompletableFuture.completedFuture(
                Optional.ofNullable(rooms.find(room)).map(Standalone::here));
    }

    @Override
    public CompletableFuture<Place> create(String game, String room) {
        return inLobby(() -> make(game, room));
    }

    @Override
    public CompletableFuture<Place> joinOrCreate(String game) {
        return inLobby(() -> {
            List<HostedRoom> played = rooms.all().stream()
                    .filter(hosted -> hosted.game.equals(game))
                    .toList();
            for (HostedRoom hosted : played) {
                if (hosted.occupancy.promiseSeat(System.nanoTime())) {
                    return hosted;
                }
            }
            if (!played.isEmpty() && !rooms.offeredGames().containsKey(game)) {
                throw new Refusal("Every room of that game is full");
            }
            HostedRoom made = make(game, UUID.randomUUID().toString());
            made.occupancy.promiseSeat(System.nanoTime());
            return made;
        });
    }

    @Override
    public void close() {
        Threads.finish(lobby);
        Threads.await(CompletableFuture.allOf(
                rooms.driven().stream().map(this::shutDown).toArray(CompletableFuture<?>[]::new)));
        if (saves != null) {
            saves.close();
        }
    }

    /** With saves, a room ends only until the next start. */
    private CompletableFuture<Void> shutDown(DrivenRoom room) {
        Keeper keeper = keeperOf(room.name);
        return keeper == null
                ? room.close("The server has shut down")
                : room.halt().thenCompose(save -> {
                    save.ifPresent(keeper::write);
                    return room.suspend("The server is restarting", Optional.empty());
                });
    }

    private void openAll(List<DrivenRoom> opened) throws IOException {
        Map<String, Save> saved = saves == null ? new HashMap<>() : saves.readAll();
        for (Map.Entry<String, String> room : rooms.standingRooms().entrySet()) {
            opened.add(openOne(room.getKey(), room.getValue(), false, saved.remove(room.getKey())));
        }
        for (Save save : saved.values()) {
            if (save.onDemand() && rooms.offeredGames().containsKey(save.game())) {
                opened.add(openOne(save.name(), save.game(), true, save));
            } else {
                LOG.warn(
                        "Room '{}' of game '{}' has a save, but is not served. The save is kept.",
                        save.name(),
                        save.game());
            }
        }
    }

    private DrivenRoom openOne(String name, String game, boolean onDemand, @Nullable Save save) throws SaveException {
        try {
            return rooms.open(name, game, onDemand, save, keeperOf(name));
        } catch (IOException misfit) {
            throw SaveException.unopenable(requireNonNull(saves).file(name), misfit);
        }
    }

    private CompletableFuture<Place> inLobby(Supplier<HostedRoom> request) {
        try {
            return CompletableFuture.supplyAsync(() -> here(request.get()), lobby);
        } catch (RejectedExecutionException closed) {
            return CompletableFuture.failedFuture(new Refusal("The server has shut down"));
        }
    }

    private HostedRoom make(String game, String name) {
        if (!rooms.offeredGames().containsKey(game)) {
            throw new Refusal("There is no such game");
        } else if (rooms.find(name) != null || (saves != null && saves.has(name))) {
            throw new Refusal("There is already a room of that name");
        } else if (rooms.all().size() >= rooms.roomLimit()) {
            throw new Refusal("The server is full: it has " + rooms.roomLimit() + " rooms");
        }
        try {
            return rooms.run(name, game, true, null, keeperOf(name));
        } catch (IOException | RuntimeException failure) {
            LOG.error("Room '{}' of game '{}' could not be made", name, game, failure);
            throw new Refusal("The server failed to make the room");
        }
    }

    private @Nullable Keeper keeperOf(String room) {
        return saves == null ? null : saves.keeperOf(room);
    }

    private static Place here(HostedRoom hosted) {
        return new Place(hosted.name, null);
    }
}
