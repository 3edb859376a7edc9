package dev.evenkeel.creatures;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BehaviorTest {
    private final List<String> calls = new ArrayList<>();
    private final Action logged = new Action() {
        @Override
        public void start(Actor actor) {
            calls.add("start");
        }

        @Override
        public void act(Actor actor) {
            calls.add("act on " + actor.targetCount());
        }

        @Override
        public void stop(Actor actor) {
            calls.add("stop");
        }
    };

    private static Tank tankWith(Behavior behavior) {
        return new Tank().open(options -> options, behavior);
    }

    private static void tickUntilTheTurn(Tank tank, long actor, Behavior behavior) {
        tank.tick((int) (tank.population.turns(behavior).nextTurn(actor) - tank.world.tick()));
    }

    @Test
    void aTargetThatDiesBetweenTurnsIsNeverActedOnAgain() {
        Behavior watch = Tank.behavior()
                .every(10)
                .when(Conditions.within(5))
                .does(logged)
                .build();
        Tank tank = tankWith(watch);
        long actor = tank.actor(0, 0);
        long first = tank.target(1, 0);
        long second = tank.target(2, 0);
        tickUntilTheTurn(tank, actor, watch);
        tank.world.despawn(first);
        tank.tick(1);
        tank.world.despawn(second);
        tank.tick(1);
        tank.target(1, 0);
        tank.tick(1);
        assertThat(calls).containsExactly("start", "act on 2", "act on 1", "stop");
    }

    @Test
    void aTouchingTargetThatHasMovedAwayIsLetGo() {
        Behavior bite = Tank.behavior()
                .every(10)
                .when(Conditions.touching())
                .does(logged)
                .build();
        Tank tank = tankWith(bite);
        long actor = tank.actor(0, 0);
        long target = tank.target(1, 0);
        tickUntilTheTurn(tank, actor, bite);
        tank.world.move(target, 5, 0);
        tank.tick(2);
        assertThat(calls).containsExactly("start", "act on 1", "stop");
    }

    @Test
    void oneCreatureCanLoseAndGainABehavior() {
        Behavior watch = Tank.behavior().does(logged).build();
        Tank tank = tankWith(watch);
        long actor = tank.actor(0, 0);
        long target = tank.target(1, 0);
        tank.tick(1);
        tank.population.take(actor, watch);
        tank.tick(1);
        tank.population.give(target, watch);
        tank.tick(1);
        assertThat(calls).containsExactly("start", "act on 1", "stop", "start", "act on 1");
        assertThat(tank.population.behaviors(actor)).isEmpty();
        assertThat(tank.population.targets(target, watch)).containsExactly(actor);
    }

    @Test
    void inACrowdItRemembersOnlyTheNearestFew() {
        Behavior watch = Tank.behavior().remembers(3).does(logged).build();
        Tank tank = tankWith(watch);
        long actor = tank.actor(0, 0);
        long[] crowd = IntStream.range(0, 2000)
                .mapToLong(i -> tank.target(1 - i / 4000.0, 0))
                .toArray();
        tank.tick(1);
        assertThat(tank.population.targets(actor, watch)).containsExactly(crowd[1999], crowd[1998], crowd[1997]);
    }

    @Test
    void itCollectsNoTargetsThatNothingNeeds() {
        Behavior speedUp = Tank.behavior().does(Actions.accelerate(1)).build();
        Tank tank = tankWith(speedUp);
        long actor = tank.actor(0, 0);
        tank.target(1, 0);
        tank.tick(1);
        assertThat(tank.population.targets(actor, speedUp)).isEmpty();
        tank.assertVelocity(actor, 0.1, 0);
    }

    @ParameterizedTest
    @CsvSource({"EVERY_TICK, 9, 9, 9", "ALL_AT_ONCE, 0, 0, 9", "STAGGERED, 3, 3, 3"})
    void nineOfPeriodThreeTakeTheirTurnsAsTold(Thinking thinking, long least, long middle, long most) {
        Tank tank = new Tank()
                .open(
                        options -> options.thinking(thinking),
                        Tank.behavior().every(3).does(logged).build());
        IntStream.range(0, 9).forEach(i -> tank.actor(0, 0));
        assertThat(tank.turnsOnNext(3)).containsExactlyInAnyOrder(least, middle, most);
    }

    @Test
    void anUnknownSpeciesIsRefusedBeforeAnyRoomOpens() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Tank.of(Tank.behavior().does(Actions.spawn("tagret"))))
                .withMessageContainingAll("tagret", "[actor, target]");
    }

    @Test
    void behaviorsThatChooseAlikeShareATurnUntilBothAreTaken() {
        Behavior toward = alike("toward").does(Actions.approach(30)).build();
        Behavior away = alike("away").does(Actions.flee(10)).build();
        Tank tank = new Tank().open(options -> options, toward, away);
        long actor = tank.actor(0, 0);
        long target = tank.target(40, 0);

        assertThat(tank.turnsOnNext(1)).containsExactly(1L);
        tank.assertVelocity(actor, 2, 0);

        tank.population.take(actor, toward);
        assertThat(tank.turnsOnNext(1)).containsExactly(1L);
        tank.assertVelocity(actor, 1, 0);
        assertThat(tank.population.targets(actor, away)).containsExactly(target);
        assertThat(tank.population.targets(actor, toward)).isEmpty();

        tank.population.take(actor, away);
        assertThat(tank.turnsOnNext(1)).containsExactly(0L);
    }

    private static Behavior.Builder alike(String name) {
        return Behavior.named(name).when(Conditions.species("target"), Conditions.within(50), Conditions.nearest());
    }
}
