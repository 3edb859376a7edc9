package dev.evenkeel.world;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.evenkeel.protocol.BooleanField;
import dev.evenkeel.protocol.BytesField;
import dev.evenkeel.protocol.DoubleField;
import dev.evenkeel.protocol.EnumField;
import dev.evenkeel.protocol.Field;
import dev.evenkeel.protocol.IntField;
import dev.evenkeel.protocol.Kind;
import dev.evenkeel.protocol.LongField;
import dev.evenkeel.protocol.Message;
import dev.evenkeel.protocol.RefField;
import dev.evenkeel.protocol.TextField;
import dev.evenkeel.protocol.internal.Handles;
import dev.evenkeel.protocol.internal.Ranges;
import dev.evenkeel.world.internal.state.Store;
import dev.evenkeel.world.internal.state.Table;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * All the state of one room's game: its entities and their fields, its players, its tick and its random numbers.
 *
 * <p>An entity is a {@code long} handle, and 0 is none. A handle can be kept for any time and never finds a later
 * entity. Using a dead entity, or a field of another kind, throws an {@link IllegalArgumentException}, and so does a
 * value out of its field's range. A kind can have 4,194,304 entities at once. Use a world on its room's thread.
 */
public final class World {
    private static final long GOLDEN_GAMMA = 0x9e3779b97f4a7c15L;

    final Store store;
    final Turns turns;
    final Crew crew;
    final Rulebook rules;
    final Map<Integer, Player> players = new LinkedHashMap<>();
    int lastPlayerId;
    long seed;
    long randomState;

    private final Room room;
    private final int tickRate;
    private final @Nullable Search[] searches;

    /** The entities whose despawn has begun and not ended, outermost first. */
    private long[] despawning = new long[8];

    private int despawnDepth;

    World(Room room, Room.Builder options) {
        this.room = room;
        tickRate = options.tickRate;
        seed = options.seed;
        randomState = mix(seed);
        store = new Store(options.schema);
        searches = new Search[store.tables.length];
        crew = new Crew(this, options);
        turns = new Turns(this, options);
        rules = new Rulebook(this, options.onFailure == null ? room::failForCaller : options.onFailure);
    }

    /** The number of the tick that is running or last ran. The first is 1. */
    public long tick() {
        return turns.timetable.tick();
    }

    /** Ticks a second. */
    public int tickRate() {
        return tickRate;
    }

    /** Spawns an entity of a kind that has no position. Its rules start, and its spawn hooks run. */
    public long spawn(Kind kind) {
        return kind.isPositioned() ? spawn(kind, 0, 0) : rules.spawned(create(kind, 0));
    }

    /** Spawns an entity at a position. Its rules start, and its spawn hooks run. */
    public long spawn(Kind kind, double x, double y) {
        Table table = store.table(kind);
        table.checkPosition(x, y);
        long entity = create(kind, 0);
        table.move(Handles.slot(entity), x, y);
        return rules.spawned(entity);
    }

    /** Spawns an entity of a {@linkplain Kind#child child} kind under a parent. */
    public long spawnChild(Kind kind, long parent) {
        store.table(parent);
        long entity = create(kind, parent);
        store.adopt(parent, entity);
        if (kind.isPositioned()) {
            move(entity, 0, 0);
        }
        return rules.spawned(entity);
    }

    /**
     * Runs an entity's despawn hooks and despawns its children; then it is dead. Returns false if it already was, so
     * two eaters never share one meal.
     */
    public boolean despawn(long entity) {
        if (!isAlive(entity)) {
            return false;
        }
        store.table(entity).checkUnsealed();
        for (int i = 0; i < despawnDepth; i++) {
            if (despawning[i] == entity) {
                return false;
            }
        }
        if (despawnDepth == despawning.length) {
            despawning = Arrays.copyOf(despawning, 2 * despawnDepth);
        }
        despawning[despawnDepth++] = entity;
        try {
            rules.despawning(entity);
            buryWithChildren(entity);
        } finally {
            despawnDepth--;
        }
        return true;
    }

    /** Whether a handle, which may be any number, names a living entity. */
    public boolean isAlive(long entity) {
        return store.isAlive(entity);
    }

    /** Whether a handle names a living entity of this kind. Ask this of any handle that came in a command. */
    public boolean is(long entity, Kind kind) {
        return isAlive(entity) && store.table(entity).kind == kind;
    }

    /** The kind of an entity. */
    public Kind kind(long entity) {
        return store.table(entity).kind;
    }

    /** How many of a kind are alive. */
    public int count(Kind kind) {
        return store.table(kind).count();
    }

    /** The living entity of a kind with the lowest handle, or 0. It suits a kind that has one, such as a match. */
    public long first(Kind kind) {
        Table table = store.table(kind);
        for (int slot = 0; slot < table.size(); slot++) {
            if (table.handles[slot] != 0) {
                return table.handles[slot];
            }
        }
        return 0;
    }

    /** Visits the living of a kind, in order of handle. Those that the action spawns may be visited too. */
    public void forEach(Kind kind, LongConsumer action) {
        Table table = store.table(kind);
        for (int slot = 0, end = table.size(); slot < end; slot++) {
            if (table.handles[slot] != 0) {
                action.accept(table.handles[slot]);
            }
        }
    }

    /** The living of a kind at this moment, in order of handle. It is a copy, so the world may change while it runs. */
    public LongStream entities(Kind kind) {
        LongStream.Builder living = LongStream.builder();
        forEach(kind, living);
        return living.build();
    }

    /** Reads a field. */
    public boolean get(long entity, BooleanField field) {
        return raw(entity, field) != 0;
    }

    /** Reads a field. */
    public int get(long entity, IntField field) {
        return (int) raw(entity, field);
    }

    /** Reads a field. */
    public long get(long entity, LongField field) {
        return raw(entity, field);
    }

    /** Reads a field, exactly as it was written. */
    public double get(long entity, DoubleField field) {
        return Double.longBitsToDouble(raw(entity, field));
    }

    /** Reads a field. */
    public <T> T get(long entity, EnumField<T> field) {
        return field.values().get((int) raw(entity, field));
    }

    /** Reads a field. */
    public String get(long entity, TextField field) {
        return new String(blob(entity, field), UTF_8);
    }

    /** Reads a copy of a field. */
    public byte[] get(long entity, BytesField field) {
        return blob(entity, field).clone();
    }

    /** Reads a field: a living entity, or 0. */
    public long get(long entity, RefField field) {
        long target = raw(entity, field);
        return isAlive(target) ? target : 0;
    }

    /** Writes a field. */
    public void set(long entity, BooleanField field, boolean value) {
        setRaw(entity, field, value ? 1 : 0);
    }

    /** Writes a field. */
    public void set(long entity, IntField field, int value) {
        setRaw(entity, field, Ranges.check(field, value));
    }

    /** Writes a field. */
    public void set(long entity, LongField field, long value) {
        setRaw(entity, field, value);
    }

    /** Writes a field. */
    public void set(long entity, DoubleField field, double value) {
        setRaw(entity, field, Double.doubleToRawLongBits(Ranges.check(field, value)));
    }

    /** Writes a field. */
    public <T> void set(long entity, EnumField<T> field, T value) {
        setRaw(entity, field, field.indexOf(value.toString()));
    }

    /** Writes a field. */
    public void set(long entity, TextField field, String value) {
        store.table(entity, field).setBlob(field.index(), Handles.slot(entity), Ranges.check(field, value));
    }

    /** Writes a copy to a field. */
    public void set(long entity, BytesField field, byte[] value) {
        store.table(entity, field).setBlob(field.index(), Handles.slot(entity), Ranges.check(field, value));
    }

    /** Writes an entity, or 0, to a field. */
    public void set(long entity, RefField field, long target) {
        setRaw(entity, field, isAlive(target) ? target : 0);
    }

    /** Adds to a field, or refuses a sum that is out of its range. */
    public void add(long entity, IntField field, long amount) {
        setRaw(entity, field, Ranges.check(field, Math.addExact(raw(entity, field), amount)));
    }

    /** Adds to a field, or throws an {@link ArithmeticException} if the sum overflows. */
    public void add(long entity, LongField field, long amount) {
        setRaw(entity, field, Math.addExact(raw(entity, field), amount));
    }

    /** Where an entity is. */
    public double x(long entity) {
        return store.positioned(entity).x(Handles.slot(entity));
    }

    /** Where an entity is. */
    public double y(long entity) {
        return store.positioned(entity).y(Handles.slot(entity));
    }

    /** The distance between two entities. */
    public double distance(long from, long to) {
        double dx = x(to) - x(from);
        double dy = y(to) - y(from);
        return Math.sqrt(dx * dx + dy * dy);
    }

    /** Moves an entity. Clients draw it sliding there. */
    public void move(long entity, double x, double y) {
        store.table(entity).move(Handles.slot(entity), x, y);
    }

    /** Moves an entity. Clients draw it jumping there. */
    public void teleport(long entity, double x, double y) {
        move(entity, x, y);
        Table table = store.table(entity);
        int slot = Handles.slot(entity);
        table.setBuiltIn(table.teleportsColumn, slot, table.columns[table.teleportsColumn][slot] + 1);
    }

    /** The nearest other entity of a kind, at most {@code range} away, or 0. Not for parallel rules. */
    public long nearest(Kind kind, long from, double range) {
        Search search = searches[store.table(kind).kind.index()];
        if (search == null) {
            search = search(kind);
            searches[kind.index()] = search;
        }
        return search.around(from, range).nearest();
    }

    /** A new search among the entities of a positioned kind. Keep it and use it again. */
    public Search search(Kind kind) {
        return new Search(this, store.table(kind));
    }

    /** A new cursor over the entities of a kind. */
    public Cursor cursor(Kind kind) {
        return new Cursor(store.table(kind));
    }

    /** The player who owns an entity, if any does and has not left. */
    public @Nullable Player owner(long entity) {
        return players.get(store.owner(entity));
    }

    /** Gives an entity of an {@linkplain Kind#owned owned} kind, and its children, to a player or to nobody. */
    public void setOwner(long entity, @Nullable Player player) {
        Kind kind = kind(entity);
        if (!kind.isOwned() || kind.isChild()) {
            throw new IllegalArgumentException(
                    kind + (kind.isChild() ? " has the owner of its parent" : " has no owner. Declare it owned()."));
        }
        store.setOwner(entity, player == null ? 0 : player.id());
    }

    /** The parent of an entity, or 0 if it is no child. */
    public long parent(long entity) {
        store.table(entity);
        return store.parent(entity);
    }

    /** Moves a child to another parent. */
    public void setParent(long child, long parent) {
        store.table(parent);
        checkParent(kind(child), parent);
        store.adopt(parent, child);
    }

    /** The children of an entity, newest first. */
    public long[] children(long parent) {
        store.table(parent);
        LongStream.Builder children = LongStream.builder();
        for (long child = store.firstChild(parent); child != 0; child = store.nextSibling(child)) {
            children.add(child);
        }
        return children.build().toArray();
    }

    /** The players, in the order that they joined, whether or not they are connected at the moment. */
    public Collection<Player> players() {
        return Collections.unmodifiableCollection(players.values());
    }

    /** Sends an event to every client. Emit before you despawn an entity that the event names. */
    public void emit(Message event) {
        room.emit(event, 0, null);
    }

    /** Sends an event to the clients that see an entity at this moment. */
    public void emitAbout(long entity, Message event) {
        store.table(entity);
        room.emit(event, entity, null);
    }

    /** Sends an event to one player. */
    public void emitTo(Player player, Message event) {
        room.emit(event, 0, requireNonNull(player, "player"));
    }

    /**
     * Runs something that reaches outside the game, such as a call to a database, unless this is a replay. It is given
     * the room, to which any thread can {@linkplain Room#submit(Message) submit} the answer.
     */
    public void effect(Consumer<Room> effect) {
        if (!room.isReplay()) {
            effect.accept(room);
        }
    }

    /** The world's next random number, from 0 up to 1. Not for parallel rules. */
    public double random() {
        store.checkUnsealed();
        randomState += GOLDEN_GAMMA;
        return toUnit(mix(randomState));
    }

    /** A number from 0 up to 1 that follows from the seed, the tick, an entity and a salt. Any thread may ask. */
    public double random(long entity, long salt) {
        return toUnit(mix(mix(mix(mix(seed + GOLDEN_GAMMA) + tick()) + entity) + salt));
    }

    /** A 64-bit digest of all the state, equal in worlds that will go on alike. It costs as much as a save. */
    public long hash() {
        ByteBuffer bytes = ByteBuffer.wrap(WorldCodec.toBytes(this));
        long hash = 0;
        while (bytes.hasRemaining()) {
            hash = mix(hash + GOLDEN_GAMMA + (bytes.remaining() >= Long.BYTES ? bytes.getLong() : bytes.get()));
        }
        return hash;
    }

    private long create(Kind kind, long parent) {
        Table table = store.table(kind);
        rules.checkClosed();
        checkParent(kind, parent);
        return table.spawn();
    }

    private static void checkParent(Kind kind, long parent) {
        if (kind.isChild() != (parent != 0)) {
            throw new IllegalArgumentException(kind
                    + (kind.isChild()
                            ? " needs a parent. Use spawnChild."
                            : " can have no parent. Declare it child()."));
        }
    }

    /** A child that is already being despawned, further up the stack, must not outlive its parent either. */
    private void buryWithChildren(long entity) {
        while (isAlive(entity) && store.firstChild(entity) != 0) {
            long child = store.firstChild(entity);
            if (!despawn(child)) {
                buryWithChildren(child);
            }
        }
        if (isAlive(entity)) {
            room.noteDeath(entity);
            if (!players.isEmpty()) {
                players.values().forEach(player -> player.stopFollowing(entity));
            }
            rules.despawned(entity);
            store.kill(entity);
        }
    }

    private long raw(long entity, Field<?> field) {
        return store.table(entity, field).columns[field.index()][Handles.slot(entity)];
    }

    private void setRaw(long entity, Field<?> field, long raw) {
        store.table(entity, field).set(field.index(), Handles.slot(entity), raw);
    }

    private byte[] blob(long entity, Field<?> field) {
        return store.table(entity, field).blobs[field.index()][Handles.slot(entity)];
    }

    /** The finalizer of SplitMix64. */
    private static long mix(long value) {
        long mixed = (value ^ (value >>> 30)) * 0xbf58476d1ce4e5b9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94d049bb133111ebL;
        return mixed ^ (mixed >>> 31);
    }

    private static double toUnit(long bits) {
        return (double) (bits >>> 11) / (1L << 53);
    }
}
