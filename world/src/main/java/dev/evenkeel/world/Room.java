package dev.evenkeel.world;

import static java.util.Objects.requireNonNull;

import dev.evenkeel.core.internal.Require;
import dev.evenkeel.protocol.EventType;
import dev.evenkeel.protocol.Message;
import dev.evenkeel.protocol.Schema;
import dev.evenkeel.protocol.internal.ToClient;
import dev.evenkeel.time.FixedStep;
import dev.evenkeel.turns.Placement;
import dev.evenkeel.world.internal.frames.Replicator;
import dev.evenkeel.world.internal.state.Table;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One running game: a {@link World}, the clients that watch it, and the clock that ticks it.
 *
 * <pre>{@code
 * Room room = Room.builder(schema, game).tickRate(60).sendRate(20).build();
 * Connection connection = room.connect(link);   // for each client, over any transport
 * room.advance(frameNanos);                     // from any loop
 * }</pre>
 *
 * <p>A room has no thread and no socket. Whoever calls {@link #advance} is "the room's thread", and only one may be at
 * a time. {@link #connect}, {@link #submit} and {@link #execute} may be called from any thread.
 */
public final class Room implements Executor, AutoCloseable {
    static final int MIN_BYTE_BUDGET = 64;

    private static final long SECOND = 1_000_000_000;

    final Replicator replicator;
    final Seats seats;
    final Inputs inputs;
    final int byteBudget;
    final boolean tellsPlayersApart;

    /** The sum of the time that has been passed in. */
    long now;

    private final String name;
    private final Schema schema;
    private final World world;
    private final FixedStep step;
    private final int sendRate;
    private final boolean replay;
    private final RoomStatistics statistics;
    private final Consumer<Room> afterTick;
    private final Queue<Posted> posted = new ConcurrentLinkedQueue<>();
    private boolean stepping;
    private boolean released;
    private @Nullable RuleException failure;
    private long lastSendAt;
    private long lastExpiryAt;
    private volatile ToClient.@Nullable Close farewell;

    private record Posted(Runnable action, Runnable ifClosed) {}

    private Room(Builder options, boolean replay) {
        this.replay = replay;
        options.schema.freeze();
        name = options.name;
        schema = options.schema;
        sendRate = Math.min(options.sendRate, options.tickRate);
        byteBudget = options.byteBudget;
        afterTick = options.afterTick;
        step = FixedStep.builder(options.tickRate)
                .maxCatchUp(options.maxCatchUp)
                .build();
        world = new World(this, options);
        options.game.setUp(world, new Rules(world, world.rules));
        world.rules.close();
        replicator = new Replicator(world.store, world.rules.visibility, options.eventLimit);
        tellsPlayersApart = replicator.tellsPlayersApart();
        statistics = new RoomStatistics(world, replicator.traffic);
        inputs = new Inputs(world.rules);
        seats = new Seats(this, options);
    }

    /** Starts on a room that plays a game. */
    public static Builder builder(Schema schema, Game game) {
        return new Builder(requireNonNull(schema, "schema"), requireNonNull(game, "game"));
    }

    /**
     * Lets real time pass: runs the ticks that are due, each with its inputs and, when one is due, its send. While the
     * room is paused, inputs and sends still run.
     *
     * @throws RuleException if a rule throws and there is no {@linkplain Builder#onFailure handler}
     */
    public void advance(long frameNanos) {
        int due = step.advance(frameNanos);
        now += frameNanos;
        boolean singleSteps = step.isPaused();
        stepping = true;
        try {
            for (; due > 0; due--) {
                long start = System.nanoTime();
                takeInputs();
                // An input may have paused or closed the room, and then no tick follows it.
                if (isClosed() || step.isPaused() != singleSteps) {
                    break;
                }
                runTick(start);
            }
            // A room that is paused or slowed down must still answer.
            if (now - lastSendAt >= SECOND / sendRate && (step.isPaused() || step.speed() < 1)) {
                takeInputs();
                send();
            }
        } finally {
            stepping = false;
        }
        endStep();
    }

    /** Runs exactly one tick, paused or not, as if its time had passed. */
    public void tick() {
        now += SECOND / world.tickRate();
        stepping = true;
        try {
            long start = System.nanoTime();
            takeInputs();
            if (!isClosed()) {
                runTick(start);
            }
        } finally {
            stepping = false;
        }
        endStep();
    }

    /** Applies the inputs that have come in and sends what clients lack, without a tick. */
    public void flush() {
        stepping = true;
        try {
            takeInputs();
            send();
        } finally {
            stepping = false;
        }
        endStep();
    }

    /** Opens the way in for an anonymous player. */
    public Connection connect(Link link) {
        return connect(link, Gate.OPEN);
    }

    /** Opens the way in for a client that has to pass a gate. */
    public Connection connect(Link link, Gate gate) {
        return new Connection(this, requireNonNull(link, "link"), requireNonNull(gate, "gate"));
    }

    /**
     * Gives a command as the host, before the next tick. The future ends on the room's thread; it fails with a
     * {@link Refusal} if a rule refuses, or if the room has closed.
     */
    public CompletableFuture<Void> submit(Message command) {
        return submitAs(null, command);
    }

    /** Like {@link #submit(Message)}, but as if a player had sent it. */
    public CompletableFuture<Void> submit(Player player, Message command) {
        return submitAs(requireNonNull(player, "player"), command);
    }

    /** Runs something on the room's thread before the next tick, unless the room closes. It may read the world. */
    @Override
    public void execute(Runnable action) {
        requireNonNull(action, "action");
        post(() -> world.rules.run("execute", action), () -> {});
    }

    /** The world. Changes that no rule made are sent and saved, but a recording does not have them. */
    public World world() {
        return world;
    }

    /** What the room is {@linkplain Builder#name called}. Any thread may ask. */
    public String name() {
        return name;
    }

    /** What the game is made of. Any thread may ask. */
    public Schema schema() {
        return schema;
    }

    /** The step that times the ticks: pause it, change its speed, or ask for the blend. Do not advance it. */
    public FixedStep step() {
        return step;
    }

    /** The most frames a second that a client gets. */
    public int sendRate() {
        return sendRate;
    }

    /** The number of seats for players. Any thread may ask. */
    public int maxPlayers() {
        return seats.maxPlayers;
    }

    /** The seats of players and spectators, in the order taken. */
    public Collection<Seat> seats() {
        return Collections.unmodifiableCollection(seats.byToken.values());
    }

    /** What the room has done. */
    public RoomStatistics statistics() {
        return statistics;
    }

    /**
     * Copies the world and the players' seats to bytes, between ticks. A room {@linkplain Builder#restore restored}
     * from them goes on exactly as this one does. They hold the players' resume tokens, so keep them private.
     */
    public byte[] toBytes() {
        return SaveFormat.write(this);
    }

    /** Whether the room has closed. Any thread may ask. */
    public boolean isClosed() {
        return farewell != null;
    }

    /** Closes the room for good. */
    @Override
    public void close() {
        close("The room has closed");
    }

    /** Closes the room for good: tells its clients why, and runs the game's close hooks. */
    public void close(String reason) {
        end(new ToClient.Close(false, reason, ""));
    }

    /** Closes the room, but tells its clients to keep trying, because it will be restored here or elsewhere. */
    public void suspend(String reason) {
        end(new ToClient.Close(true, reason, ""));
    }

    /** Closes the room, and sends its clients to the address at which it will be restored. */
    public void redirect(String reason, URI address) {
        end(new ToClient.Close(true, reason, address.toString()));
    }

    /** Queues an action for the room's thread. If the room closes first, the other runs instead, on any thread. */
    void post(Runnable action, Runnable ifClosed) {
        posted.add(new Posted(action, ifClosed));
        if (isClosed()) {
            dismissPosted();
        }
    }

    ToClient.Close farewell() {
        return requireNonNull(farewell);
    }

    void failForCaller(RuleException thrown) {
        if (!stepping) {
            throw thrown;
        }
        failure = failure == null ? thrown : failure;
    }

    boolean isReplay() {
        return replay;
    }

    void noteDeath(long entity) {
        replicator.noteDeath(entity);
    }

    void emit(Message event, long subject, @Nullable Player only) {
        world.store.checkUnsealed();
        if (!(event.type() instanceof EventType type) || !schema.events().contains(type)) {
            throw new IllegalArgumentException(event.type() + " is not an event of this room's schema");
        }
        Seat seat = only == null ? null : seats.of(only);
        if (only == null) {
            replicator.emit(type, event.toBytes(), subject);
        } else if (seat != null) {
            replicator.emitTo(seat.viewer, type, event.toBytes());
        }
    }

    private void runTick(long start) {
        long turnsBefore = world.turns.taken;
        inputs.tick();
        if (world.tick() % world.tickRate() * sendRate % world.tickRate() < sendRate) {
            send();
        }
        statistics.noteTick(System.nanoTime() - start, world.turns.taken - turnsBefore);
        afterTick.accept(this);
    }

    private void takeInputs() {
        seats.takeAcknowledgements();
        // Only as many as there are now, so that a stream of them cannot hold up the tick.
        for (int left = posted.isEmpty() ? 0 : posted.size(); left > 0 && !isClosed(); left--) {
            Posted next = posted.poll();
            if (next != null) {
                next.action.run();
            }
        }
        if (now - lastExpiryAt >= SECOND / 4 && !seats.byToken.isEmpty()) {
            lastExpiryAt = now;
            seats.expire();
        }
    }

    private void send() {
        lastSendAt = now;
        replicator.send(world.tick(), now, (long) (SECOND / (sendRate * Math.max(1, step.speed()))));
    }

    private CompletableFuture<Void> submitAs(@Nullable Player player, Message command) {
        if (!schema.commands().contains(command.type())) {
            throw new IllegalArgumentException(command.type() + " is not a command of this room's schema");
        }
        Message copy = command.type().fromBytes(command.toBytes());
        CompletableFuture<Void> done = new CompletableFuture<>();
        post(
                () -> {
                    String refusal = player != null && seats.of(player) == null
                            ? player + " has left"
                            : inputs.command(player, copy);
                    if (refusal == null) {
                        done.complete(null);
                    } else {
                        done.completeExceptionally(new Refusal(refusal));
                    }
                },
                () -> done.completeExceptionally(new Refusal(farewell().reason())));
        return done;
    }

    private void end(ToClient.Close close) {
        if (!isClosed()) {
            farewell = close;
            seats.byToken.values().forEach(seat -> seats.disconnect(seat, close));
            dismissPosted();
            if (!stepping) {
                endStep();
            }
        }
    }

    /** Does what had to wait until no rule is running: the close hooks, and throwing a failure that nobody handled. */
    private void endStep() {
        if (isClosed() && !released) {
            released = true;
            inputs.stopRecording();
            world.rules.onClose.forEach(hook -> world.rules.run("close", hook));
        }
        RuleException kept = failure;
        failure = null;
        if (kept != null) {
            throw kept;
        }
    }

    private void dismissPosted() {
        for (Posted next = posted.poll(); next != null; next = posted.poll()) {
            next.ifClosed.run();
        }
    }

    private Room started(List<Runnable> hooks, Consumer<Room> onOpen) {
        hooks.forEach(Runnable::run);
        for (Table table : world.store.tables) {
            Arrays.fill(table.writes, 0);
        }
        onOpen.accept(this);
        return this;
    }

    /** The options of a {@link Room}. One builder can make any number of rooms. */
    public static final class Builder {
        final Schema schema;
        final Game game;
        String name = "room";
        long seed;
        long startTick;
        int tickRate = 60;
        int sendRate = 20;
        int maxCatchUp = 5;
        int byteBudget = 128 * 1024;
        int eventLimit = 1024;
        int maxPlayers = Integer.MAX_VALUE;
        int threads = 1;
        Executor executor = Runnable::run;
        Duration gracePeriod = Duration.ofSeconds(30);
        Duration acknowledgementTimeout = Duration.ofSeconds(60);
        Placement placement = Placement.BY_COST;
        Consumer<Room> onOpen = room -> {};
        Consumer<Room> afterTick = room -> {};

        @Nullable
        Consumer<RuleException> onFailure;

        private Builder(Schema schema, Game game) {
            this.schema = schema;
            this.game = game;
        }

        /** A builder with the same options, which can be changed without changing this one. */
        public Builder copy() {
            Builder copy = new Builder(schema, game);
            copy.name = name;
            copy.seed = seed;
            copy.startTick = startTick;
            copy.tickRate = tickRate;
            copy.sendRate = sendRate;
            copy.maxCatchUp = maxCatchUp;
            copy.byteBudget = byteBudget;
            copy.eventLimit = eventLimit;
            copy.maxPlayers = maxPlayers;
            copy.threads = threads;
            copy.executor = executor;
            copy.gracePeriod = gracePeriod;
            copy.acknowledgementTimeout = acknowledgementTimeout;
            copy.placement = placement;
            copy.onOpen = onOpen;
            copy.afterTick = afterTick;
            copy.onFailure = onFailure;
            return copy;
        }

        /** What the room is called. A server names the rooms that it makes itself. The default is {@code room}. */
        public Builder name(String name) {
            this.name = requireNonNull(name, "name");
            return this;
        }

        /** The seed of the world's random numbers. The default is 0. */
        public Builder seed(long seed) {
            this.seed = seed;
            return this;
        }

        /** The tick count at which a new world starts. The default is 0. */
        public Builder startTick(long tick) {
            startTick = Require.between("startTick", tick, 0, 1L << 52);
            return this;
        }

        /** Ticks a second, from 1 to 10,000. The default is 60. */
        public Builder tickRate(int ticksASecond) {
            tickRate = Require.between("tickRate", ticksASecond, 1, 10_000);
            return this;
        }

        /** Frames a second to each client, but at most one a tick. The default is 20. */
        public Builder sendRate(int framesASecond) {
            sendRate = Require.atLeast("sendRate", framesASecond, 1);
            return this;
        }

        /** See {@link FixedStep.Builder#maxCatchUp}. */
        public Builder maxCatchUp(int ticks) {
            maxCatchUp = Require.atLeast("maxCatchUp", ticks, 1);
            return this;
        }

        /**
         * The most bytes in a frame, at least 64; what does not fit waits its turn. A frame is larger only when it holds
         * a single entity with its children, or a single event with what it names. The default is 131,072.
         */
        public Builder byteBudget(int bytes) {
            byteBudget = Require.atLeast("byteBudget", bytes, MIN_BYTE_BUDGET);
            return this;
        }

        /** The most events that wait for one client. Past it the oldest are dropped, and it is told. The default is 1,024. */
        public Builder eventLimit(int events) {
            eventLimit = Require.atLeast("eventLimit", events, 1);
            return this;
        }

        /** The number of seats for players. By default there is no limit. */
        public Builder maxPlayers(int players) {
            maxPlayers = Require.atLeast("maxPlayers", players, 1);
            return this;
        }

        /** The number of seats for players that a room would get. */
        public int maxPlayers() {
            return maxPlayers;
        }

        /** How long a seat waits for a client whose link is lost. The default is 30 seconds. */
        public Builder gracePeriod(Duration period) {
            Require.atLeast("gracePeriod in milliseconds", period.toMillis(), 0);
            gracePeriod = period;
            return this;
        }

        /** How long a client may leave a frame unacknowledged before its link counts as lost. The default is a minute. */
        public Builder acknowledgementTimeout(Duration timeout) {
            Require.atLeast("acknowledgementTimeout in milliseconds", timeout.toMillis(), 1);
            acknowledgementTimeout = timeout;
            return this;
        }

        /** How turns are spread. The default is {@link Placement#BY_COST}. */
        public Builder placement(Placement placement) {
            this.placement = requireNonNull(placement, "placement");
            return this;
        }

        /** Runs {@linkplain ThinkRule#parallel parallel} turns on so many threads: the room's own, and an executor's. */
        public Builder threads(int threads, Executor executor) {
            this.threads = Require.atLeast("threads", threads, 1);
            this.executor = requireNonNull(executor, "executor");
            return this;
        }

        /** Adds a handler for what rules throw, after which the tick goes on. With none, the room's caller gets the first failure once the step has ended. */
        public Builder onFailure(Consumer<RuleException> handler) {
            onFailure = onFailure == null ? requireNonNull(handler, "handler") : onFailure.andThen(handler);
            return this;
        }

        /** Runs when a room has been built or restored, before any input: the moment to start a {@link Recorder}. */
        public Builder onOpen(Consumer<Room> observer) {
            onOpen = requireNonNull(observer, "observer");
            return this;
        }

        /** Runs after every tick and its send, to take figures. It must not change the world. */
        public Builder afterTick(Consumer<Room> observer) {
            afterTick = requireNonNull(observer, "observer");
            return this;
        }

        /** Makes a room with a new world. */
        public Room build() {
            Room room = new Room(this, false);
            return room.started(room.world.rules.onStart, onOpen);
        }

        /**
         * Makes a room from what {@link Room#toBytes} gave. The game may since have gained or dropped fields and rules,
         * and gained kinds. Players' seats wait for the grace period. Saved entities keep the periods that they had.
         *
         * @throws IOException saying why, if the bytes are not a room or do not fit this game
         */
        public Room restore(byte[] bytes) throws IOException {
            return restore(bytes, false);
        }

        Room restore(byte[] bytes, boolean replay) throws IOException {
            Room room = new Room(this, replay);
            SaveFormat.read(bytes, room, placement);
            return room.started(room.world.rules.onRestore, onOpen);
        }
    }
}
