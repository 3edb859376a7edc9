package dev.evenkeel.creatures;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FactorsTest {
    private Tank tank;
    private long creature;

    private void afterOneTickOf(Factor factor, double x, double y, double speed, double heading) {
        tank = new Tank().open(options -> options.factors(factor));
        creature = tank.actor(x, y);
        tank.population.launch(creature, speed, heading);
        tank.tick(1);
    }

    @ParameterizedTest
    @CsvSource({"0, 2, 170, 1, 2, 10", "2, 4, 80, 2, 3, 280"})
    void anEnclosureBouncesOffItsWalls(double x, double y, double heading, double toX, double toY, double toHeading) {
        afterOneTickOf(Factors.enclosure(1, 1, 3, 3), x, y, 0.005, heading);
        assertThat(tank.world.x(creature)).isCloseTo(toX, within(0.001));
        assertThat(tank.world.y(creature)).isCloseTo(toY, within(0.001));
        tank.assertVelocity(creature, 0.005, toHeading);
    }

    @ParameterizedTest
    @CsvSource({"11, 10", "1, 1"})
    void aSpeedLimitSlowsOnlyTheFaster(double before, double after) {
        afterOneTickOf(Factors.speedLimit(10), 0, 0, before, 45);
        tank.assertVelocity(creature, after, 45);
    }

    @Test
    void aFactorThatDespawnsItsCreatureIsReported() {
        assertThatThrownBy(() -> afterOneTickOf(motion -> tank.world.despawn(motion.self()), 0, 0, 1, 0))
                .hasRootCauseMessage("A factor must not despawn the creature that it is moving");
    }

    @Test
    void gravityPullsDownTheScreen() {
        afterOneTickOf(Factors.gravity(), 0, 0, 0, 0);
        tank.assertVelocity(creature, 0.98, 90);
    }

    @Test
    void frictionSlowsToARestThatKeepsTheHeading() {
        afterOneTickOf(Factors.friction(1), 0, 0, 1, 90);
        tank.assertVelocity(creature, 0.9, 90);
        tank.tick(1);
        tank.assertVelocity(creature, 0.8, 90);
        tank.tick(20);
        tank.assertVelocity(creature, 0, 90);
    }

    @Test
    void aRunawayStopsAtTheEdgeOfWhatCanBeSent() {
        afterOneTickOf(Factors.gravity(), 0, 0, 1e12, 0);
        assertThat(tank.world.x(creature)).isEqualTo(Integer.MAX_VALUE / 16.0);
    }

    @Test
    void frictionLeavesTheRestingAtRest() {
        afterOneTickOf(Factors.friction(1), 0, 0, 0, 90);
        tank.assertVelocity(creature, 0, 90);
    }

    @Test
    void aPopulationLimitRemovesTheOldestFirst() {
        tank = new Tank().open(options -> options.factors(Factors.populationLimit(3)));
        long makesWay = tank.actor(0, 0);
        tank.actor(0, 0);
        tank.tick(5);
        long middle = tank.actor(0, 0);
        tank.world.despawn(makesWay);
        tank.tick(1);
        long young = tank.actor(0, 0);
        long twin = tank.actor(0, 0);
        tank.tick(1);
        assertThat(tank.all("actor")).containsExactlyInAnyOrder(middle, young, twin);
        IntStream.range(0, 10).forEach(i -> tank.target(0, 0));
        tank.tick(1);
        assertThat(tank.all("actor")).isEmpty();
        assertThat(tank.all("target")).hasSize(3);
    }
}
