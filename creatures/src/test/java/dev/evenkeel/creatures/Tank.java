package dev.evenkeel.creatures;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.evenkeel.protocol.Kind;
import dev.evenkeel.protocol.Schema;
import dev.evenkeel.world.Room;
import dev.evenkeel.world.World;
import java.util.function.UnaryOperator;

/** A room at ten ticks a second, with an "actor" species that has the given behaviors and an idle "target". */
final class Tank {
    final Schema schema = new Schema();
    final Kind kind = schema.kind("creature").positioned();
    final Kind rock = schema.kind("rock").positioned();
    Room room;
    World world;
    Population population;

    Tank open(UnaryOperator<Creatures.Builder> options, Behavior... behaviors) {
        Creatures creatures = options.apply(Creatures.builder(kind))
                .species(
                        Species.named("actor").behaviors(behaviors).build(),
                        Species.named("target").build())
                .build();
        room = Room.builder(schema, (world, rules) -> population = creatures.install(world, rules))
                .tickRate(10)
                .onFailure(failure -> {
                    throw new AssertionError(failure);
                })
                .build();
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

    void tick(int ticks) {
        for (int i = 0; i < ticks; i++) {
            room.tick();
        }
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
