package dev.evenkeel.creatures;

import static java.util.Objects.requireNonNull;

import dev.evenkeel.world.World;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;

/** The usual actions. A rate is the change of speed in a second. */
public final class Actions {
    private Actions() {}

    /** Thrusts toward the nearest remembered target. */
    public static Action approach(double rate) {
        Require.finite("rate", rate);
        return actor -> {
            if (actor.targetCount() > 0) {
                thrust(actor, actor.self(), actor.target(0), rate);
            }
        };
    }

    /** Thrusts away from the nearest remembered target. */
    public static Action flee(double rate) {
        return approach(-rate);
    }

    /** Heads straight at the nearest remembered target, at the same speed. */
    public static Action face() {
        return actor -> {
            if (actor.targetCount() > 0 && actor.distance(actor.target(0)) > 0) {
                double heading = Population.degrees(actor.dx(actor.target(0)), actor.dy(actor.target(0)));
                actor.population().launch(actor.self(), actor.population().speed(actor.self()), heading);
            }
        };
    }

    /** Thrusts at an angle to the heading. */
    public static Action turn(double rate, double degrees) {
        Require.finite("rate", rate);
        Require.finite("degrees", degrees);
        return onSelf(actor -> {
            Population population = actor.population();
            double radians = StrictMath.toRadians(population.heading(actor.self()) + degrees);
            double change = rate * actor.tickSeconds();
            population.addVelocity(actor.self(), change * StrictMath.cos(radians), change * StrictMath.sin(radians));
        });
    }

    /** Adds to the speed. A negative rate brakes, as far as a standstill. */
    public static Action accelerate(double rate) {
        Require.finite("rate", rate);
        return onSelf(actor -> {
            Population population = actor.population();
            double speed = Math.max(0, population.speed(actor.self()) + rate * actor.tickSeconds());
            population.launch(actor.self(), speed, population.heading(actor.self()));
        });
    }

    /** Drives each target away from the actor. The targets must be creatures. */
    public static Action push(double rate) {
        Require.finite("rate", rate);
        return onEach((actor, target) -> thrust(actor, target, target, rate));
    }

    /** Draws each target toward the actor. The targets must be creatures. */
    public static Action pull(double rate) {
        return push(-rate);
    }

    /** Removes the targets. */
    public static Action destroy() {
        return onEach((actor, target) -> actor.world().despawn(target));
    }

    /** Removes the targets, and adds their sizes to the actor's, up to {@link Species#MAX_SIZE}. */
    public static Action eat() {
        return onEach((actor, target) -> {
            Population population = actor.population();
            double size = population.size(actor.self()) + population.size(target);
            population.setSize(actor.self(), Math.min(size, Species.MAX_SIZE));
            actor.world().despawn(target);
        });
    }

    /** Creates one creature of a species at the actor's place, on each tick that it runs, while there is room. */
    public static Action spawn(String species) {
        return new Spawn(requireNonNull(species, "species"));
    }

    /** An action of your own that needs no targets, so that none are collected for its sake. */
    public static Action onSelf(Consumer<Actor> action) {
        requireNonNull(action, "action");
        return (Untargeted) action::accept;
    }

    /** An action of your own on each target, nearest first. Those that die meanwhile are passed over. */
    public static Action onEach(ObjLongConsumer<Actor> action) {
        requireNonNull(action, "action");
        return actor -> {
            for (int i = 0; i < actor.targetCount() && actor.world().isAlive(actor.self()); i++) {
                if (actor.world().isAlive(actor.target(i))) {
                    action.accept(actor, actor.target(i));
                }
            }
        };
    }

    /** Speeds a creature along the line from the actor to a target. Two on one point have no such line. */
    private static void thrust(Actor actor, long moved, long target, double rate) {
        double dx = actor.dx(target);
        double dy = actor.dy(target);
        double distance = Math.sqrt(dx * dx + dy * dy);
        if (distance > 0) {
            double scale = rate * actor.tickSeconds() / distance;
            actor.population().addVelocity(moved, dx * scale, dy * scale);
        }
    }

    @FunctionalInterface
    interface Untargeted extends Action {
        @Override
        default boolean needsTargets() {
            return false;
        }
    }

    record Spawn(String species) implements Untargeted {
        @Override
        public void act(Actor actor) {
            World world = actor.world();
            actor.population().spawn(species, world.x(actor.self()), world.y(actor.self()));
        }
    }
}
