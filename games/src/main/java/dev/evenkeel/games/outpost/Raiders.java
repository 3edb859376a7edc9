package dev.evenkeel.games.outpost;

import dev.evenkeel.creatures.Actions;
import dev.evenkeel.creatures.Actor;
import dev.evenkeel.creatures.Behavior;
import dev.evenkeel.creatures.Condition;
import dev.evenkeel.creatures.Conditions;
import dev.evenkeel.creatures.Creatures;
import dev.evenkeel.creatures.Factors;
import dev.evenkeel.creatures.Population;
import dev.evenkeel.creatures.Species;
import dev.evenkeel.games.outpost.MatchSettings.Raider;
import dev.evenkeel.games.outpost.OutpostSettings.Place;
import dev.evenkeel.world.Rules;
import dev.evenkeel.world.World;

/**
 * A raider is a creature, sent against one team. It takes turns choosing the nearest building of that team, flies at it
 * on every tick in between, and rams it, which is the end of the raider.
 */
final class Raiders {
    private static final String SPECIES = "raider";

    /** How near to a building's center a raider has to come. */
    private static final double REACH = 20;

    private final World world;
    private final Pieces pieces;
    private final Raider traits;
    private final Population population;

    Raiders(World world, Rules rules, Pieces pieces, Raider traits, Creatures creatures) {
        this.world = world;
        this.pieces = pieces;
        this.traits = traits;
        population = creatures.install(world, rules);
    }

    /** Declares their fields, so it runs once for a game and not for each room. */
    static Creatures declare(Pieces pieces, Raider traits) {
        // With this thrust its tightest circle is half its reach, so it cannot orbit what it hunts.
        double thrust = 2 * traits.speed() * traits.speed() / REACH;
        Condition ofItsPrey = (actor, building) ->
                actor.world().get(building, pieces.builder) == actor.world().get(actor.self(), pieces.prey);
        Behavior raid = Behavior.named("raid")
                .every(traits.period())
                .when(Conditions.kind(pieces.building), ofItsPrey, Conditions.nearest())
                .does(
                        Actions.approach(thrust),
                        Actions.onEach((actor, building) -> ram(actor, building, pieces, traits)))
                .build();
        return Creatures.builder(pieces.raider)
                .species(Species.named(SPECIES).color(0).size(0).behaviors(raid).build())
                .factors(Factors.speedLimit(traits.speed()))
                .build();
    }

    void spawn(Place at, long prey) {
        long raider = population.spawn(SPECIES, at.x(), at.y());
        world.set(raider, pieces.hull, traits.health());
        world.set(raider, pieces.prey, prey);
    }

    private static void ram(Actor actor, long building, Pieces pieces, Raider traits) {
        if (actor.distance(building) <= REACH) {
            actor.world().despawn(actor.self());
            Damage.deal(actor.world(), pieces, building, traits.damage());
        }
    }
}
