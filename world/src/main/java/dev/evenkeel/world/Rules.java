package dev.evenkeel.world;

import static java.util.Objects.requireNonNull;

import dev.evenkeel.core.internal.Period;
import dev.evenkeel.protocol.CommandType;
import dev.evenkeel.protocol.EnumField;
import dev.evenkeel.protocol.Kind;
import dev.evenkeel.protocol.Message;
import dev.evenkeel.time.Burst;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/**
 * Where a {@link Game} declares what happens. It takes declarations only while the game is set up.
 *
 * <p>A tick applies the joins, leaves and commands that have come in; runs the {@linkplain #think turns} and
 * {@linkplain #burst bursts} that are due; runs the {@link #act} and {@link #everyTick} rules in the order declared;
 * and frees the slots of the dead. Hooks of one sort run in the order declared.
 */
public final class Rules {
    private final World world;
    private final Rulebook book;

    Rules(World world, Rulebook book) {
        this.world = world;
        this.book = book;
    }

    /** Gives each entity of a kind a turn every {@code period} ticks. */
    public ThinkRule think(Kind kind, int period, Thought thought) {
        return book.add(new ThinkRule(
                world, kind, book.nameFor(kind, "think"), Period.of(period), requireNonNull(thought, "thought")));
    }

    /** Pays each entity of a kind at a burst's rate and as often, but at most once a tick. */
    public BurstRule burst(Kind kind, Burst burst, Payout payout) {
        return book.add(new BurstRule(
                world,
                kind,
                book.nameFor(kind, "burst"),
                requireNonNull(burst, "burst"),
                requireNonNull(payout, "payout")));
    }

    /** Runs for each entity of a kind on every tick. */
    public ActRule act(Kind kind, LongConsumer action) {
        requireNonNull(action, "action");
        return actInBatches(kind, entities -> entities.forEachRemaining(action));
    }

    /**
     * The same as {@link #act}, but the loop is yours, and is handed a few hundred entities at a time. With a {@link
     * Cursor}, that makes a light rule over many entities cheaper. Take them all, and do not keep the iterator. If the
     * loop throws, that is reported for the last entity that it took, and it is called again for the rest.
     */
    public ActRule actInBatches(Kind kind, Consumer<PrimitiveIterator.OfLong> loop) {
        ActRule rule = book.add(new ActRule(world, kind, book.nameFor(kind, "act"), requireNonNull(loop, "loop")));
        book.steps.add(new Rulebook.Step(rule.statistics, rule::run));
        return rule;
    }

    /** Runs once on every tick. The name is for errors and statistics. */
    public void everyTick(String name, Runnable action) {
        open().steps.add(new Rulebook.Step(new RuleStatistics(name), requireNonNull(action, "action")));
    }

    /** Runs once in a new world, before the first tick, to fill it. It does not run in a restored one. */
    public void onStart(Runnable hook) {
        open().onStart.add(requireNonNull(hook, "hook"));
    }

    /** Runs once in a restored world, to make the game's own objects again. It must not change the world. */
    public void onRestore(Runnable hook) {
        open().onRestore.add(requireNonNull(hook, "hook"));
    }

    /** Runs when the room closes, to release the game's own objects. */
    public void onClose(Runnable hook) {
        open().onClose.add(requireNonNull(hook, "hook"));
    }

    /** Runs when a player takes a seat. Throw a {@link Refusal}, before changing anything, to turn them away. */
    public void onJoin(Consumer<Player> hook) {
        open().onJoin.add(requireNonNull(hook, "hook"));
    }

    /** Runs when a player gives up a seat, or has been gone for the whole grace period. */
    public void onLeave(Consumer<Player> hook) {
        open().onLeave.add(requireNonNull(hook, "hook"));
    }

    /** Runs inside each spawn of a kind, when the entity has its position but no other field is set. */
    public void onSpawn(Kind kind, LongConsumer hook) {
        open().of(kind).onSpawn.add(requireNonNull(hook, "hook"));
    }

    /** Runs inside each despawn of a kind, while the entity can still be read and named in events. */
    public void onDespawn(Kind kind, LongConsumer hook) {
        open().of(kind).onDespawn.add(requireNonNull(hook, "hook"));
    }

    /** Carries out a player's command. Throw a {@link Refusal}, before changing anything, to turn it down. */
    public void onCommand(CommandType type, BiConsumer<Player, Message> handler) {
        putOnce(open().playerCommands, type, handler);
    }

    /** Carries out a command that the host program {@linkplain Room#submit(Message) submits}. No client can. */
    public void onHostCommand(CommandType type, Consumer<Message> handler) {
        putOnce(open().hostCommands, type, handler);
    }

    /**
     * Answers a client's request by name, given the room and the request's text. Requests travel outside the world's
     * state and are not recorded, so an answer may read the world or pause the room, but must not change the world.
     */
    public void onRequest(String name, BiFunction<Room, String, String> answer) {
        putOnce(open().requests, name, answer);
    }

    /** Hides entities of a kind, and their children, from players who fail a test and from ordinary spectators. */
    public void visibility(Kind kind, Visibility rule) {
        requireNonNull(rule, "rule");
        open().visibility[world.store.table(kind).kind.index()] = (player, entity) -> {
            try {
                return rule.sees(player, entity);
            } catch (RuntimeException thrown) {
                book.fail(kind + " visibility", entity, thrown);
                return false;
            }
        };
    }

    /** The view that every player and spectator starts with. The default is {@link View#everything}. */
    public void defaultView(View view) {
        open().defaultView = requireNonNull(view, "view");
    }

    /** Splits a kind's spatial index by a field, so that a {@linkplain Search#among search among} one value is fast. */
    public void index(EnumField<?> field) {
        book.checkOpen();
        if (!(field.shape() instanceof Kind kind)) {
            throw new IllegalArgumentException(field + " is not the field of a kind");
        }
        world.store.table(kind).groupBy(field);
    }

    /** Makes room for an object of the game's own on each entity of a kind. */
    public <T> Attachment<T> attachment(Kind kind) {
        Attachment<T> attachment = new Attachment<>(world.store, kind);
        open().of(kind).attachments.add(attachment);
        return attachment;
    }

    private Rulebook open() {
        book.checkOpen();
        return book;
    }

    private static <K, V> void putOnce(Map<K, V> handlers, K key, V handler) {
        if (handlers.putIfAbsent(key, requireNonNull(handler, "handler")) != null) {
            throw new IllegalArgumentException(key + " already has a handler");
        }
    }
}
