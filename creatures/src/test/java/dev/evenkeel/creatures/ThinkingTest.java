package dev.evenkeel.creatures;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.evenkeel.turns.Tiers;
import dev.evenkeel.world.ThinkRule;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ThinkingTest {
    private final Behavior look =
            Tank.behavior().every(3).when(Conditions.nearest()).build();
    private final Tank tank = new Tank();

    @Test
    void theWayOfThinkingCanBeSwitchedWhileTheWorldRuns() {
        tank.open(Creatures.Builder::switchable, look);
        IntStream.range(0, 9).forEach(i -> tank.actor(i, 0));
        assertThat(turnsAfterSwitchingTo(Thinking.ALL_AT_ONCE)).containsExactlyInAnyOrder(0L, 0L, 9L);
        assertThat(turnsAfterSwitchingTo(Thinking.STAGGERED)).containsExactly(3L, 3L, 3L);
        assertThat(turnsAfterSwitchingTo(Thinking.EVERY_TICK)).containsExactly(9L, 9L, 9L);
        assertThat(turnsAfterSwitchingTo(Thinking.STAGGERED)).containsExactly(3L, 3L, 3L);
    }

    @Test
    void theChoiceSurvivesASaveOfAnEmptyWorld() throws IOException {
        tank.open(Creatures.Builder::switchable, look);
        tank.population.setThinking(Thinking.EVERY_TICK);
        tank.enter(tank.rooms.restore(tank.room.toBytes()));
        assertThat(tank.population.thinking()).isEqualTo(Thinking.EVERY_TICK);
        assertThat(tank.population.turns(look).period(tank.actor(0, 0))).isEqualTo(1);
    }

    @Test
    void aFixedWayOfThinkingSaysHowToFreeIt() {
        tank.open(options -> options, look);
        assertThatIllegalStateException()
                .isThrownBy(() -> tank.population.setThinking(Thinking.EVERY_TICK))
                .withMessageContaining("switchable");
    }

    @Test
    void aSpeciesWithTiersThinksLessOftenFarAway() {
        Species deer = Species.named("deer")
                .tiers(Tiers.builder().upTo(100, 1).beyond(40))
                .behaviors(look)
                .build();
        tank.open(options -> options.species(deer).distance(world -> world::x), look);
        long near = tank.population.spawn("deer", 10, 0);
        long far = tank.population.spawn("deer", 500, 0);
        long untiered = tank.actor(500, 0);
        tank.tick(5);
        ThinkRule turns = tank.population.turns(look);
        assertThat(LongStream.of(near, far, untiered).mapToInt(turns::period)).containsExactly(3, 40, 3);
        tank.world.move(far, 10, 0);
        tank.tick(5);
        assertThat(turns.period(far)).isEqualTo(3);
    }

    @Test
    void aBusyWorldGoesOnAlikeAfterASaveAndOnMoreThreads() throws IOException {
        tank.open(
                options ->
                        options.parallel().factors(Factors.wrapAround(0, 0, 300, 300), Factors.populationLimit(1000)),
                Behavior.named("flock")
                        .every(2)
                        .when(Conditions.within(20))
                        .does(
                                Actions.wander(5),
                                Actions.separate(5),
                                Actions.align(5),
                                Actions.cohere(5),
                                Actions.blend(1, 0))
                        .build(),
                Behavior.named("mate")
                        .every(4)
                        .when(Conditions.touching(), Conditions.one())
                        .does(Actions.breed(), Actions.shoot("target"))
                        .build());
        IntStream.range(0, 1000).forEach(i -> tank.actor(tank.world.random() * 300, tank.world.random() * 300));
        tank.tick(10);
        byte[] save = tank.room.toBytes();
        tank.tick(20);
        long expected = tank.world.hash();
        tank.enter(tank.rooms.threads(3, task -> new Thread(task).start()).restore(save));
        tank.tick(20);
        assertThat(tank.world.hash()).isEqualTo(expected);
    }

    private List<Long> turnsAfterSwitchingTo(Thinking thinking) {
        tank.population.setThinking(thinking);
        tank.tick(12);
        return tank.turnsOnNext(3);
    }
}
