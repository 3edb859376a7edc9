package dev.evenkeel.creatures;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ActionsTest {
    private Tank tank;
    private long actor;
    private long target;

    private void given(Action... actions) {
        tank = Tank.of(Tank.behavior().does(actions));
        actor = tank.actor(0, 0);
        target = tank.target(1, 1);
    }

    private void afterOneTickOf(Action... actions) {
        given(actions);
        tank.tick(1);
    }

    @Test
    void approachAndFleeThrustAlongTheLineToTheTarget() {
        afterOneTickOf(Actions.approach(1));
        tank.assertVelocity(actor, 0.1, 45);
        afterOneTickOf(Actions.flee(1));
        tank.assertVelocity(actor, 0.1, 225);
    }

    @Test
    void pushAndPullMoveTheTarget() {
        afterOneTickOf(Actions.push(1));
        tank.assertVelocity(target, 0.1, 45);
        afterOneTickOf(Actions.pull(1));
        tank.assertVelocity(target, 0.1, 225);
    }

    @Test
    void turnThrustsAtAnAngleToTheHeading() {
        given(Actions.turn(1, 45));
        tank.population.launch(actor, 1, 0);
        tank.tick(1);
        tank.assertVelocity(actor, 1.073, 3.778);
    }

    @Test
    void faceSetsAHeadingThatAccelerateFollows() {
        afterOneTickOf(Actions.face());
        tank.assertVelocity(actor, 0, 45);
        afterOneTickOf(Actions.face(), Actions.accelerate(1));
        tank.assertVelocity(actor, 0.1, 45);
    }

    @Test
    void eatingAddsTheSizeAndLeavesLaterActionsNoTarget() {
        given(Actions.eat(), Actions.approach(1));
        tank.population.setSize(target, 2);
        tank.tick(1);
        assertThat(tank.population.size(actor)).isEqualTo(3);
        assertThat(tank.world.isAlive(target)).isFalse();
        tank.assertVelocity(actor, 0, 0);
    }

    @Test
    void twoCreaturesOnOnePointStayFinite() {
        given(Actions.approach(1), Actions.flee(2), Actions.push(1), Actions.face());
        tank.world.move(target, 0, 0);
        tank.tick(3);
        tank.assertVelocity(actor, 0, 0);
        tank.assertVelocity(target, 0, 0);
    }

    @Test
    void anActionMayKillItsOwnActor() {
        afterOneTickOf(self -> self.world().despawn(self.self()), Actions.destroy());
        assertThat(tank.world.isAlive(actor)).isFalse();
        assertThat(tank.world.isAlive(target)).isTrue();
    }

    @Test
    void spawningStopsAtTheCeiling() {
        Behavior multiply = Tank.behavior().does(Actions.spawn("actor")).build();
        tank = new Tank().open(options -> options.ceiling(50), multiply);
        tank.actor(0, 0);
        tank.tick(20);
        assertThat(tank.world.count(tank.kind)).isEqualTo(50);
    }
}
