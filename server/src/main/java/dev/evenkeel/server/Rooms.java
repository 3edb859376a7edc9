package dev.evenkeel.server;

import static java.util.Objects.requireNonNull;

import dev.evenkeel.world.Refusal;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The rooms of a server, by name. One thread, the lobby, makes all rooms that are asked for, so two requests never
 * race, and a large world holds up neither a tick nor a socket while it is built. Thread-safe.
 */
final class Rooms implements AutoCloseable {
    static final String NAME_RULE =
            "A room's name must have 1 to 64 visible characters or spaces, with no slash and no dot at the start";

    private static final Logger LOG = LoggerFactory.getLogger(Rooms.class);
    private static final Pattern NAME = Pattern.compile("(?!\\.)[\\p{L}\\p{M}\\p{N}\\p{P}\\p{S} &&[^/\\\\]]{1,64}");

    /** Its multiples spread evenly over a period, however many there turn out to be. */
    private static final double GOLDEN_RATIO = 0.6180339887498949;

    private final Map<String, HostedRoom> byName = new LinkedHashMap<>();
    private final ExecutorService lobby = Threads.pool("lobby", 1);
    private final Map<String, RoomType> games;
    private final int limit;
    private final @Nullable Saves saves;
    private final HostedRoom.Host host;
    private final AtomicInteger phases = new AtomicInteger();
    private final CompletableFuture<Void> started = new CompletableFuture<>();

    Rooms(Map<String, RoomType> games, int limit, @Nullable Saves saves) {
        this.games = Map.copyOf(games);
        this.limit = limit;
        this.saves = saves;
        host = new HostedRoom.Host(
                Threads.pool("room", Math.max(2, Runtime.getRuntime().availableProcessors())), saves, this::remove);
    }

    static boolean isName(String name) {
        return NAME.matcher(name).matches();
    }

    /** Where in its period the nth room to start does its work, from 0 to 1. */
    static double phase(int nth) {
        return nth * GOLDEN_RATIO % 1;
    }

    /** Makes or restores the standing rooms, then restores those made on demand. Nothing ticks or is written yet. */
    void open(Map<String, RoomType> standing) throws IOException {
        Map<String, Save> saved = saves == null ? new HashMap<>() : saves.readAll();
        for (Map.Entry<String, RoomType> room : standing.entrySet()) {
            Save save = saved.remove(room.getKey());
            add(
                    save == null
                            ? new HostedRoom(room.getKey(), room.getValue(), false, null, host)
                            : restore(save, room.getValue(), false));
        }
        for (Save save : saved.values()) {
            RoomType type = games.get(save.game());
            if (type != null && save.onDemand()) {
                add(restore(save, type, true));
            } else {
                LOG.warn(
                        "Room '{}' of game '{}' has a save, but is not served. The save is kept.",
                        save.name(),
                        save.game());
            }
        }
    }

    /** Starts the rooms that were opened, and only then takes requests for more. */
    void start() {
        all().forEach(this::start);
        started.complete(null);
    }

    synchronized @Nullable HostedRoom find(String name) {
        return byName.get(name);
    }

    synchronized Collection<HostedRoom> all() {
        return List.copyOf(byName.values());
    }

    /** Makes a room. The future fails with a {@link Refusal} that says why it cannot. */
    CompletableFuture<HostedRoom> create(String game, String name) {
        return inLobby(() -> make(game, name));
    }

    /** Counts on a client in the oldest room of a game that has a free seat, or else makes one as {@link #create} does. */
    CompletableFuture<HostedRoom> joinOrCreate(String game) {
        return inLobby(() -> {
            boolean played = false;
            for (HostedRoom hosted : all()) {
                if (hosted.listing.game().equals(game)) {
                    played = true;
                    if (hosted.occupancy.promiseSeat(System.nanoTime())) {
                        return hosted;
                    }
                }
            }
            if (played && !games.containsKey(game)) {
                throw new Refusal("Every room of that game is full");
            }
            HostedRoom made = make(game, UUID.randomUUID().toString());
            made.occupancy.promiseSeat(System.nanoTime());
            return made;
        });
    }

    /** Ends every room, and waits for their last saves. */
    @Override
    public void close() {
        boolean neverStarted = started.completeExceptionally(new Refusal("The server has shut down"));
        Threads.finish(lobby);
        if (neverStarted) {
            all().forEach(hosted -> hosted.room.suspend("The server could not start"));
        } else {
            Threads.await(CompletableFuture.allOf(
                    all().stream().map(HostedRoom::shutDown).toArray(CompletableFuture<?>[]::new)));
            all().forEach(stuck -> LOG.error("Room '{}' is stuck in a tick, and is left behind", stuck.name));
        }
        host.threads().shutdownNow();
        if (saves != null) {
            saves.close();
        }
        Threads.finish(host.threads());
    }

    private CompletableFuture<HostedRoom> inLobby(Supplier<HostedRoom> request) {
        return started.thenCompose(ready -> {
            try {
                return CompletableFuture.supplyAsync(request, lobby);
            } catch (RejectedExecutionException closed) {
                throw new Refusal("The server has shut down");
            }
        });
    }

    private HostedRoom make(String game, String name) {
        RoomType type = games.get(game);
        if (type == null) {
            throw new Refusal("There is no such game");
        } else if (!isName(name)) {
            throw new Refusal(NAME_RULE);
        } else if (find(name) != null || (saves != null && saves.has(name))) {
            throw new Refusal("There is already a room of that name");
        } else if (all().size() >= limit) {
            throw new Refusal("The server is full: it has " + limit + " rooms");
        }
        try {
            HostedRoom hosted = new HostedRoom(name, type, true, null, host);
            add(hosted);
            start(hosted);
            return hosted;
        } catch (IOException | RuntimeException failure) {
            LOG.error("Room '{}' of game '{}' could not be made", name, game, failure);
            throw new Refusal("The server failed to make the room");
        }
    }

    private HostedRoom restore(Save save, RoomType type, boolean onDemand) throws SaveException {
        try {
            if (!save.game().equals(type.game)) {
                throw new IOException(
                        "it is of the game '" + save.game() + "', and the room plays '" + type.game + "'");
            }
            return new HostedRoom(save.name(), type, onDemand, save.state(), host);
        } catch (IOException misfit) {
            throw SaveException.unopenable(requireNonNull(saves).file(save.name()), misfit);
        }
    }

    private void start(HostedRoom hosted) {
        hosted.start(phase(phases.getAndIncrement()));
    }

    private synchronized void add(HostedRoom hosted) {
        byName.put(hosted.name, hosted);
    }

    private synchronized void remove(HostedRoom hosted) {
        byName.remove(hosted.name);
    }
}
