package dev.evenkeel.server;

import static java.util.Objects.requireNonNull;

import dev.evenkeel.server.internal.Host;
import dev.evenkeel.server.internal.Keeper;
import dev.evenkeel.server.internal.Save;
import dev.evenkeel.server.internal.Threads;
import dev.evenkeel.world.Room;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The rooms that are open on this server, by name, and the threads that drive them. Thread-safe. */
final class Rooms implements Host, AutoCloseable {
    static final String NAME_RULE =
            "A room's name must have 1 to 64 visible characters or spaces, with no slash and no dot at the start";

    private static final Logger LOG = LoggerFactory.getLogger(Rooms.class);
    private static final Pattern NAME = Pattern.compile("(?!\\.)[\\p{L}\\p{M}\\p{N}\\p{P}\\p{S} &&[^/\\\\]]{1,64}");

    /** Its multiples spread evenly over a period, however many there turn out to be. */
    private static final double GOLDEN_RATIO = 0.6180339887498949;

    final long savePeriodNanos;

    private final Map<String, RoomType> standing;
    private final Map<String, RoomType> games;
    private final int limit;
    private final Map<String, HostedRoom> byName = new LinkedHashMap<>();
    private final AtomicInteger phases = new AtomicInteger();
    private final ScheduledExecutorService threads =
            Threads.pool("room", Math.max(2, Runtime.getRuntime().availableProcessors()));

    Rooms(Map<String, RoomType> standing, Map<String, RoomType> games, int limit, Duration savePeriod) {
        this.standing = new LinkedHashMap<>(standing);
        this.games = new LinkedHashMap<>(games);
        this.limit = limit;
        savePeriodNanos = savePeriod.toNanos();
    }

    static boolean isName(String name) {
        return NAME.matcher(name).matches();
    }

    static String checkName(String name) {
        if (!isName(name)) {
            throw new IllegalArgumentException(NAME_RULE + ", but one is named '" + name + "'");
        }
        return name;
    }

    /** Where in its period the nth room to start does its work, from 0 to 1. */
    static double phase(int nth) {
        return nth * GOLDEN_RATIO % 1;
    }

    @Override
    public Map<String, String> standingRooms() {
        return each(standing, type -> type.game);
    }

    @Override
    public Map<String, Integer> offeredGames() {
        return each(games, RoomType::maxPlayers);
    }

    @Override
    public int roomLimit() {
        return limit;
    }

    @Override
    public DrivenRoom run(String name, String game, boolean onDemand, @Nullable Save save, @Nullable Keeper keeper)
            throws IOException {
        DrivenRoom room = open(name, game, onDemand, save, keeper);
        start(room);
        return room;
    }

    /** Makes or restores a room, which stands still until it is started. */
    DrivenRoom open(String name, String game, boolean onDemand, @Nullable Save save, @Nullable Keeper keeper)
            throws IOException {
        RoomType type = requireNonNull(onDemand ? games.get(game) : standing.get(name));
        return DrivenRoom.open(name, type, onDemand, save, keeper, this);
    }

    void start(DrivenRoom room) {
        add(room);
        room.start(phase(phases.getAndIncrement()));
    }

    void share(String game, Room room) {
        SharedRoom shared = new SharedRoom(game, room, this);
        add(shared);
        shared.lookIn();
    }

    synchronized @Nullable HostedRoom find(String name) {
        return byName.get(name);
    }

    synchronized List<HostedRoom> all() {
        return List.copyOf(byName.values());
    }

    List<DrivenRoom> driven() {
        return all().stream()
                .filter(DrivenRoom.class::isInstance)
                .map(DrivenRoom.class::cast)
                .toList();
    }

    synchronized void remove(HostedRoom hosted) {
        byName.remove(hosted.name, hosted);
    }

    void schedule(Runnable task, long delayNanos) {
        Future<?> unused = threads.schedule(task, delayNanos, TimeUnit.NANOSECONDS);
    }

    /** Ends the threads, once the directory has ended the rooms. */
    @Override
    public void close() {
        driven().forEach(stuck -> LOG.error("Room '{}' is stuck in a tick, and is left behind", stuck.name));
        threads.shutdownNow();
        Threads.finish(threads);
    }

    private synchronized void add(HostedRoom hosted) {
        HostedRoom namesake = byName.get(hosted.name);
        if (namesake != null && !namesake.isClosed()) {
            throw new IllegalArgumentException("Two rooms are named '" + hosted.name + "'");
        }
        byName.put(hosted.name, hosted);
    }

    private static <T> Map<String, T> each(Map<String, RoomType> types, Function<RoomType, T> property) {
        Map<String, T> values = new LinkedHashMap<>();
        types.forEach((name, type) -> values.put(name, property.apply(type)));
        return values;
    }
}
