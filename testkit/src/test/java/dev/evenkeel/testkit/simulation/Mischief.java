package dev.evenkeel.testkit.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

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
import dev.evenkeel.testkit.simulation.Moment.Circle;
import dev.evenkeel.testkit.simulation.Moment.Thing;
import dev.evenkeel.world.Game;
import dev.evenkeel.world.Player;
import dev.evenkeel.world.Rules;
import dev.evenkeel.world.View;
import dev.evenkeel.world.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** A game that does random things to its world, does the same to a model, and keeps the model's history. */
final class Mischief implements Game {
    /** More than the longest that a frame can be under way. */
    private static final int TICKS_KEPT = 2000;

    final Toys toys;
    final NavigableMap<Long, Moment> history = new TreeMap<>();

    /** The moment just before each death. */
    final NavigableMap<Long, Map<Long, Moment>> deathsByTick = new TreeMap<>();

    final NavigableMap<Integer, Emitted> events = new TreeMap<>();
    final Map<Integer, Integer> lastOrder = new HashMap<>();
    final Moment now;
    int emitted;

    private final Random random;
    private final List<Long> living = new ArrayList<>();
    private final Map<Long, double[]> velocities = new HashMap<>();
    private World world;

    /** {@code subject} and {@code player} are 0 unless they narrow the audience. */
    record Emitted(long tick, Moment when, Set<Integer> present, long subject, int player, long source) {
        boolean mustReach(int who) {
            return isFor(who) && (subject == 0 || when.mustSee(who, subject));
        }

        boolean mayReach(int who) {
            return isFor(who) && (subject == 0 || when.maySee(who, subject));
        }

        private boolean isFor(int who) {
            return present.contains(who) && (player == 0 || player == who);
        }
    }

    Mischief(Toys toys, Random random) {
        this.toys = toys;
        this.random = random;
        now = new Moment(new HashMap<>(), new HashMap<>(), toys.hasSecrets);
    }

    @Override
    public void setUp(World newWorld, Rules rules) {
        world = newWorld;
        rules.everyTick("mischief", this::tick);
        rules.onCommand(toys.order, (player, order) -> {
            int number = order.get(toys.number);
            assertThat(number)
                    .as("orders come once and in order")
                    .isEqualTo(lastOrder.merge(player.id(), 1, Integer::sum));
        });
        if (toys.hasSecrets) {
            rules.visibility(
                    toys.unit, (player, unit) -> !world.get(unit, toys.cloaked) || player.equals(world.owner(unit)));
        }
        history.put(world.tick(), now.copy());
    }

    Moment deathOf(long entity, long notAfterTick) {
        return deathsByTick.headMap(notAfterTick, true).descendingMap().values().stream()
                .map(deaths -> deaths.get(entity))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private void tick() {
        // Calm spells let feeds merge, and steady motion exercises the predictor.
        boolean calm = world.tick() / 100 % 4 == 3;
        for (int left = calm ? 0 : random.nextInt(6); left > 0; left--) {
            act(living.isEmpty() ? 0 : living.get(random.nextInt(living.size())));
        }
        for (long entity : living) {
            double[] velocity = velocities.get(entity);
            if (velocity != null && world.tick() / 100 % 8 != 7) {
                velocity[0] *= Math.abs(world.x(entity) + velocity[0]) > 100 ? -1 : 1;
                velocity[1] *= Math.abs(world.y(entity) + velocity[1]) > 100 ? -1 : 1;
                world.move(entity, world.x(entity) + velocity[0], world.y(entity) + velocity[1]);
                notePosition(entity);
            }
        }
        history.put(world.tick(), now.copy());
        history.headMap(world.tick() - TICKS_KEPT).clear();
        deathsByTick.headMap(world.tick() - 4 * TICKS_KEPT).clear();
        while (!events.isEmpty() && events.firstEntry().getValue().tick < world.tick() - 4 * TICKS_KEPT) {
            events.pollFirstEntry();
        }
    }

    private void act(long entity) {
        int choice = random.nextInt(100);
        if (entity == 0 || choice < (living.size() < 30 ? 20 : 5)) {
            spawn(entity);
        } else if (choice < 26) {
            if (random.nextBoolean()) {
                emit(entity);
            }
            despawn(entity);
        } else if (choice < 38) {
            emit(entity);
        } else if (choice < 41 && world.kind(entity).isPositioned()) {
            world.teleport(entity, random.nextDouble(-100, 100), random.nextDouble(-100, 100));
            notePosition(entity);
            note(
                    entity,
                    "teleports",
                    (Integer) now.things().get(entity).values().get("teleports") + 1);
        } else if (choice < 46 && world.is(entity, toys.item) && any(toys.bag) != 0) {
            long bag = any(toys.bag);
            world.setParent(entity, bag);
            note(entity, "parent", bag);
        } else if (choice < 50 && world.is(entity, toys.unit)) {
            Player owner = anyPlayer();
            world.setOwner(entity, owner);
            note(entity, "owner", owner == null ? 0 : owner.id());
        } else if (choice == 50) {
            changeView(anyPlayer());
        } else {
            List<Field<?>> fields = world.kind(entity).fields();
            write(entity, fields.get(random.nextInt(fields.size())));
        }
    }

    private void spawn(long near) {
        Kind kind = toys.schema.kinds().get(random.nextInt(5));
        long parent = kind == toys.bag ? any(toys.unit) : kind == toys.item ? any(toys.bag) : 0;
        if (kind.isChild() && parent == 0) {
            return;
        }
        long entity = kind.isChild() ? world.spawnChild(kind, parent) : world.spawn(kind);
        Map<String, Object> values = new HashMap<>();
        kind.fields().stream()
                .filter(field -> !field.isServerOnly())
                .forEach(field -> values.put(field.name(), blank(field)));
        values.computeIfPresent("parent", (name, none) -> parent);
        now.things().put(entity, new Thing(kind, values));
        living.add(entity);
        if (kind.isPositioned()) {
            world.move(entity, random.nextDouble(-100, 100), random.nextDouble(-100, 100));
            notePosition(entity);
            if (near % 3 != 0) {
                velocities.put(entity, new double[] {random.nextGaussian(), random.nextGaussian()});
            }
        }
    }

    private void despawn(long entity) {
        noteDeath(entity);
        world.despawn(entity);
    }

    /** Children go first, newest first, as in the world. */
    private void noteDeath(long entity) {
        Arrays.stream(world.children(entity)).forEach(this::noteDeath);
        deathsByTick.computeIfAbsent(world.tick(), tick -> new HashMap<>()).put(entity, now.copy());
        Thing dead = now.things().remove(entity);
        now.views()
                .replaceAll((player, view) -> view.entity() == entity
                        ? new Circle(0, dead.number("x"), dead.number("y"), view.radius())
                        : view);
        living.remove((Long) entity);
        velocities.remove(entity);
    }

    private void emit(long source) {
        Message event = toys.noise.create().set(toys.serial, ++emitted).set(toys.source, source);
        Player only = random.nextInt(8) == 0 ? anyPlayer() : null;
        long subject = only == null && random.nextBoolean() ? source : 0;
        if (only != null) {
            world.emitTo(only, event);
        } else if (subject != 0) {
            world.emitAbout(subject, event);
        } else {
            world.emit(event);
        }
        Set<Integer> present = world.players().stream().map(Player::id).collect(Collectors.toSet());
        events.put(
                emitted, new Emitted(world.tick(), now.copy(), present, subject, only == null ? 0 : only.id(), source));
    }

    private void changeView(Player player) {
        if (player == null) {
            return;
        }
        long followed = any(toys.unit);
        Circle circle = new Circle(random.nextBoolean() ? followed : 0, 20, -10, 30 + 30 * random.nextInt(2));
        if (random.nextInt(5) < 3) {
            player.setView(View.everything());
            now.views().remove(player.id());
        } else {
            player.setView(
                    circle.entity() == 0
                            ? View.around(20, -10, circle.radius())
                            : View.following(followed, circle.radius()));
            now.views().put(player.id(), circle);
        }
    }

    private void write(long entity, Field<?> field) {
        if (Set.of("x", "y", "teleports", "owner", "parent").contains(field.name())) {
            return;
        }
        long whole = random.nextInt(4) == 0 ? random.nextLong() >> random.nextInt(64) : random.nextInt(3);
        Object value = switch (field.type()) {
            case BOOLEAN -> set(whole == 1, each -> world.set(entity, (BooleanField) field, each));
            case INT -> set((int) whole, each -> world.set(entity, (IntField) field, each));
            case LONG -> set(whole, each -> world.set(entity, (LongField) field, each));
            case DECIMAL -> set(random.nextDouble(-5, 5), each -> world.set(entity, (DoubleField) field, each));
            case ANGLE, DOUBLE ->
                set(random.nextGaussian() * 500, each -> world.set(entity, (DoubleField) field, each));
            case ENUM -> setAny(entity, (EnumField<?>) field);
            case TEXT -> set("é".repeat(random.nextInt(4)), each -> world.set(entity, (TextField) field, each));
            case BYTES ->
                set(Long.toString(whole).getBytes(UTF_8), each -> world.set(entity, (BytesField) field, each));
            case REFERENCE ->
                set(living.get(random.nextInt(living.size())), each -> world.set(entity, (RefField) field, each));
        };
        if (!field.isServerOnly()) {
            note(entity, field.name(), value);
        }
    }

    private <T> T setAny(long entity, EnumField<T> field) {
        return set(field.values().get(random.nextInt(3)), each -> world.set(entity, field, each));
    }

    private static <T> T set(T value, Consumer<T> write) {
        write.accept(value);
        return value;
    }

    private static Object blank(Field<?> field) {
        return switch (field.type()) {
            case BOOLEAN -> false;
            case INT -> 0;
            case LONG, REFERENCE -> 0L;
            case DECIMAL, ANGLE, DOUBLE -> 0.0;
            case ENUM -> "calm";
            case TEXT -> "";
            case BYTES -> new byte[0];
        };
    }

    private void notePosition(long entity) {
        now.things()
                .compute(
                        entity, (key, thing) -> thing.with("x", world.x(entity)).with("y", world.y(entity)));
    }

    private void note(long entity, String field, Object value) {
        now.things().compute(entity, (key, thing) -> thing.with(field, value));
    }

    private long any(Kind kind) {
        List<Long> found =
                living.stream().filter(entity -> world.is(entity, kind)).toList();
        return found.isEmpty() ? 0 : found.get(random.nextInt(found.size()));
    }

    private Player anyPlayer() {
        List<Player> players = new ArrayList<>(world.players());
        return players.isEmpty() ? null : players.get(random.nextInt(players.size()));
    }
}
