package dev.evenkeel.creatures;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConditionsTest {
    private final List<Long> firedOn = new ArrayList<>();
    private final Action note =
            Actions.onSelf(actor -> firedOn.add(actor.world().tick()));

    private Tank tankWhere(Condition... conditions) {
        return Tank.of(Tank.behavior().when(conditions).does(note));
    }

    @ParameterizedTest
    @CsvSource({"0.785, 0.785, 0", "1.766, 1.766, 1", "0.01, 3, 1"})
    void touchingComparesTheDistanceWithBothRadii(double own, double other, int fired) {
        Tank tank = tankWhere(Conditions.touching());
        tank.population.setSize(tank.actor(0, 0), own);
        tank.population.setSize(tank.target(1, 0), other);
        tank.tick(1);
        assertThat(firedOn).hasSize(fired);
    }

    @ParameterizedTest
    @CsvSource({"1, 0", "2, 1", "3, 1"})
    void noBiggerKeepsATargetOfTheSameSize(double own, int fired) {
        Tank tank = tankWhere(Conditions.noBigger());
        tank.population.setSize(tank.actor(0, 0), own);
        tank.population.setSize(tank.target(1, 1), 2);
        tank.tick(1);
        assertThat(firedOn).hasSize(fired);
    }

    @ParameterizedTest
    @CsvSource({"4.99, 0", "5, 1"})
    void withinIncludesItsRange(double range, int fired) {
        Tank tank = tankWhere(Conditions.within(range));
        tank.actor(0, 0);
        tank.target(3, 4);
        tank.tick(1);
        assertThat(firedOn).hasSize(fired);
    }

    @Test
    void olderThanWaitsForTheTargetToAge() {
        Tank tank = tankWhere(Conditions.olderThan(0.25));
        tank.actor(0, 0);
        tank.tick(2);
        tank.target(1, 1);
        tank.tick(4);
        assertThat(firedOn).containsExactly(5L, 6L);
    }

    @Test
    void activeLessThanRestsForATickAndStartsAgain() {
        Tank tank = tankWhere(Conditions.activeLessThan(0.15));
        tank.actor(0, 0);
        tank.tick(3);
        assertThat(firedOn).containsExactly(1L, 3L);
    }

    @Test
    void inactiveLongerThanFiresForOneTick() {
        Tank tank = tankWhere(Conditions.inactiveLongerThan(0.15));
        tank.actor(0, 0);
        tank.tick(3);
        assertThat(firedOn).containsExactly(2L);
    }

    @Test
    void aTimerKeepsRealSecondsAndFiresOnceWhateverThePeriod() {
        Tank tank = Tank.of(Tank.behavior()
                .every(10)
                .when(Conditions.inactiveLongerThan(2.45), Conditions.nearest())
                .does(note));
        tank.actor(0, 0);
        tank.target(1, 1);
        tank.tick(80);
        assertThat(firedOn).containsExactly(25L, 50L, 75L);
    }

    @Test
    void nearestPicksAmongWhatTheOthersKeepWhereverItStands() {
        Tank tank = Tank.of(Tank.behavior()
                .when(Conditions.nearest(), (actor, target) -> actor.dx(target) > 0, Conditions.species("target"))
                .does(Actions.destroy()));
        long[] spared = {tank.actor(0, 0), tank.actor(1, 0), tank.target(-2, 0), tank.target(9, 0)};
        tank.population.take(spared[1], tank.population.behaviors(spared[1]).get(0));
        long nearest = tank.target(5, 0);
        tank.tick(1);
        assertThat(tank.world.isAlive(nearest)).isFalse();
        assertThat(LongStream.of(spared)).allMatch(tank.world::isAlive);
    }

    @Test
    void targetsMayBeOfAnotherKind() {
        Tank tank = new Tank();
        tank.open(
                options -> options,
                Tank.behavior()
                        .when(Conditions.kind(tank.rock))
                        .does(Actions.approach(1))
                        .build());
        long actor = tank.actor(0, 0);
        tank.target(1, 0);
        tank.world.spawn(tank.rock, 0, 50);
        tank.tick(1);
        tank.assertVelocity(actor, 0.1, 90);
    }

    @Test
    void aTagThatOneBehaviorGivesIsSeenByAnother() {
        Tank tank = new Tank()
                .open(
                        options -> options,
                        Behavior.named("mark")
                                .when(Conditions.within(2))
                                .does(Actions.tag("marked"))
                                .build(),
                        Behavior.named("strike")
                                .when(Conditions.tag("marked"))
                                .does(Actions.destroy())
                                .build());
        tank.actor(0, 0);
        long near = tank.target(1, 0);
        long far = tank.target(5, 0);
        tank.tick(1);
        assertThat(tank.population.tags(near)).containsExactly("marked");
        tank.tick(1);
        assertThat(tank.all("target")).containsExactly(far);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> tank.population.tag(far, "makred"))
                .withMessageContainingAll("makred", "[marked]");
    }

    @Test
    void oneDrawsEvenlyFromAllThatTheOthersKeep() {
        Map<Long, Integer> draws = new HashMap<>();
        Tank tank = Tank.of(Tank.behavior()
                .when(Conditions.one(), Conditions.within(20))
                .does(Actions.onEach((actor, target) -> draws.merge(target, 1, Integer::sum))));
        tank.actor(0, 0);
        List<Long> inRange = IntStream.rangeClosed(1, 40)
                .mapToObj(x -> tank.target(x, 0))
                .toList()
                .subList(0, 20);
        tank.tick(2000);
        assertThat(draws).containsOnlyKeys(inRange);
        assertThat(draws.values()).allSatisfy(count -> assertThat(count).isBetween(60, 140));
    }
}
