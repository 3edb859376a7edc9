package dev.evenkeel.creatures;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.evenkeel.protocol.Kind;
import dev.evenkeel.protocol.Schema;
import dev.evenkeel.world.Room;
import dev.evenkeel.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;

/** A room at ten ticks a second, with an "actor" species that has the given behaviors and an idle "target". */
final class Tank {
    final Schema schema = new Schema();
    final Kind kind = schema.kind("creature").positioned();
    final Kind rock = schema.kind("rock").positioned();
    Creatures creatures;
    Room.Builder rooms;
    Room room;
    World world;
    Population population;

    Tank open(UnaryOperator<Creatures.Builder> options, Behavior... behaviors) {
        creatures = options.apply(Creatures.builder(kind))
                .species(
                        Species.named("actor").behaviors(behaviors).build(),
                        Species.named("target").build())
                .build();
        rooms = Room.builder(schema, (world, rules) -> population = creatures.install(world, rules))
                .tickRate(10)
                .onFailure(failure -> {
                    throw new AssertionError(failure);
                });
        return enter(rooms.build());
    }

    Tank enter(Room other) {
        room = other;
        world = room.world();
        return this;
    }

    static Tank of(Behavior.Builder behavior) {
        return new Tank().open(options -> options, behavior.build());
    }

    static Behavior.Builder behavior() {
        return Behavior.named("test");
    }

    long actor(double x, double y) {
        return atRest(population.spawn("actor", x, y));
    }

    long target(double x, double y) {
        return atRest(population.spawn("target", x, y));
    }

    long[] all(String species) {
        LongStream.Builder all = LongStream.builder();
        world.forEach(kind, all);
        return all.build()
                .filter(one -> population.species(one).name().equals(species))
                .toArray();
    }

    void tick(int ticks) {
        for (int i = 0; i < ticks; i++) {
            room.tick();
        }
    }

    List<Long> turnsOnNext(int ticks) {
        List<Long> turns = new ArrayList<>();
        for (int i = 0; i < ticks; i++) {
            long before = room.statistics().turns();
            tick(1);
            turns.add(room.statistics().turns() - before);
        }
        return turns;
    }

    void assertVelocity(long creature, double speed, double heading) {
        assertThat(population.speed(creature)).as("speed").isCloseTo(speed, within(0.001));
        assertThat(population.heading(creature)).as("heading").isCloseTo(heading, within(0.001));
    }

    private long atRest(long creature) {
        population.launch(creature, 0, 0);
        return creature;
    }
}
