package dev.evenkeel.world;

import dev.evenkeel.protocol.CommandType;
import dev.evenkeel.protocol.Kind;
import dev.evenkeel.protocol.Message;
import dev.evenkeel.protocol.internal.Handles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds what a game declared through {@link Rules}, runs it at the right moments, and reports what it throws. */
final class Rulebook {
    final List<Step> steps = new ArrayList<>();
    final List<Runnable> onStart = new ArrayList<>();
    final List<Runnable> onRestore = new ArrayList<>();
    final List<Runnable> onClose = new ArrayList<>();
    final List<Consumer<Player>> onJoin = new ArrayList<>();
    final List<Consumer<Player>> onLeave = new ArrayList<>();
    final Map<CommandType, BiConsumer<Player, Message>> playerCommands = new HashMap<>();
    final Map<CommandType, Consumer<Message>> hostCommands = new HashMap<>();
    final Map<String, BiFunction<Room, String, String>> requests = new HashMap<>();
    final @Nullable Visibility[] visibility;
    View defaultView = View.everything();

    private final World world;
    private final Consumer<RuleException> onFailure;
    private final OfKind[] kinds;
    private final List<Rule<?>> rules = new ArrayList<>();
    private final Map<String, Integer> namesTaken = new HashMap<>();
    private boolean closed;

    /** Something that runs once on every tick. */
    record Step(RuleStatistics statistics, Runnable action) {}

    static final class OfKind {
        final List<Rule<?>> rules = new ArrayList<>();
        final List<LongConsumer> onSpawn = new ArrayList<>();
        final List<LongConsumer> onDespawn = new ArrayList<>();
        final List<Attachment<?>> attachments = new ArrayList<>();
    }

    Rulebook(World world, Consumer<RuleException> onFailure) {
        this.world = world;
        this.onFailure = onFailure;
        kinds = new OfKind[world.store.tables.length];
        Arrays.setAll(kinds, kind -> new OfKind());
        visibility = new Visibility[kinds.length];
    }

    OfKind of(Kind kind) {
        return kinds[world.store.table(kind).kind.index()];
    }

    String nameFor(Kind kind, String sort) {
        return kind + " " + sort + " " + namesTaken.merge(kind + " " + sort, 1, Integer::sum);
    }

    <R extends Rule<R>> R add(R rule) {
        checkOpen();
        rules.add(rule);
        of(rule.table.kind).rules.add(rule);
        return rule;
    }

    void checkOpen() {
        if (closed) {
            throw new IllegalStateException("Rules can be declared only while the game is set up");
        }
    }

    void checkClosed() {
        if (!closed) {
            throw new IllegalStateException("Nothing can be spawned while the game is set up. Use rules.onStart.");
        }
    }

    /** Ends the declarations. */
    void close() {
        closed = true;
        Set<String> names = new HashSet<>();
        for (Rule<?> rule : rules) {
            if (!names.add(rule.statistics.name)) {
                throw new IllegalArgumentException("Two rules are named '" + rule.statistics.name + "'");
            }
            rule.addColumns();
        }
    }

    List<RuleStatistics> statistics() {
        return Stream.concat(
                        rules.stream().map(rule -> rule.statistics),
                        steps.stream().map(Step::statistics))
                .distinct()
                .collect(Collectors.toList());
    }

    /** Ties restored tasks to their rules, drops those of rules that are gone, and starts rules that are new. */
    void reconnect() {
        for (Rule<?> rule : rules) {
            world.forEach(rule.table.kind, entity -> {
                long state = rule.state(Handles.slot(entity));
                if (state > 0 && rule instanceof ScheduledRule<?> scheduled) {
                    world.turns.claim((int) state - 1, scheduled, entity);
                }
            });
        }
        world.turns.removeUnclaimed();
        rules.forEach(rule -> world.forEach(rule.table.kind, rule::introduce));
    }

    void tick() {
        world.turns.run();
        for (int i = 0; i < steps.size(); i++) {
            Step step = steps.get(i);
            long start = System.nanoTime();
            run(step.statistics.name, step.action);
            step.statistics.runs++;
            step.statistics.sample(start);
        }
        world.store.reclaim();
    }

    long spawned(long entity) {
        OfKind kind = kinds[Handles.kind(entity)];
        for (int i = 0; i < kind.rules.size(); i++) {
            kind.rules.get(i).introduce(entity);
        }
        runHooks("spawn", kind.onSpawn, entity);
        return entity;
    }

    void despawning(long entity) {
        runHooks("despawn", kinds[Handles.kind(entity)].onDespawn, entity);
    }

    void despawned(long entity) {
        OfKind kind = kinds[Handles.kind(entity)];
        for (int i = 0; i < kind.rules.size(); i++) {
            kind.rules.get(i).switchOff(entity);
        }
        for (int i = 0; i < kind.attachments.size(); i++) {
            kind.attachments.get(i).set(entity, null);
        }
    }

    Player arrive(String identity, String data) {
        Player player = new Player(world, ++world.lastPlayerId, identity, data, defaultView);
        world.players.put(player.id(), player);
        return player;
    }

    /** Runs the join hooks. If one refuses, the player is gone again and the reason is returned. */
    @Nullable
    String join(Player player) {
        String refusal = attempt("join", () -> onJoin.forEach(hook -> hook.accept(player)));
        if (refusal != null) {
            world.players.remove(player.id());
        }
        return refusal;
    }

    void leave(Player player) {
        onLeave.forEach(hook -> run("leave", () -> hook.accept(player)));
        world.players.remove(player.id());
    }

    /** Carries out a command of a player or of the host, and returns the reason if it is refused. */
    @Nullable
    String command(@Nullable Player player, Message command) {
        return attempt("command " + command.type(), () -> {
            BiConsumer<Player, Message> forPlayers = playerCommands.get(command.type());
            Consumer<Message> forHost = hostCommands.get(command.type());
            if (player != null && forPlayers != null) {
                forPlayers.accept(player, command);
            } else if (player == null && forHost != null) {
                forHost.accept(command);
            } else {
                throw new Refusal("The game has no " + (player == null ? "onHostCommand" : "onCommand") + " rule for "
                        + command.type());
            }
        });
    }

    /** Runs something that a client asked for, and returns what to tell that client if it did not work. */
    @Nullable
    String attempt(String name, Runnable action) {
        try {
            action.run();
            return null;
        } catch (Refusal refusal) {
            return refusal.reason();
        } catch (RuntimeException thrown) {
            fail(name, 0, thrown);
            return "The server failed to carry that out";
        }
    }

    void run(String name, Runnable action) {
        try {
            action.run();
        } catch (RuntimeException thrown) {
            fail(name, 0, thrown);
        }
    }

    void fail(String rule, long entity, RuntimeException thrown) {
        if (thrown instanceof RuleException rethrownByHandler) {
            throw rethrownByHandler;
        }
        onFailure.accept(new RuleException(rule, entity, world.store.describe(entity), world.tick(), thrown));
    }

    private void runHooks(String name, List<LongConsumer> hooks, long entity) {
        for (int i = 0; i < hooks.size() && world.isAlive(entity); i++) {
            try {
                hooks.get(i).accept(entity);
            } catch (RuntimeException thrown) {
                fail(name, entity, thrown);
            }
        }
    }
}
