package dev.evenkeel.games.outpost;

import dev.evenkeel.protocol.Message;
import dev.evenkeel.world.World;

/** A building with no health left is destroyed. A base takes its whole team with it, and its raiders withdraw. */
final class Damage {
    private Damage() {}

    static void deal(World world, Pieces pieces, long building, int amount) {
        if (amount < world.get(building, pieces.health)) {
            world.add(building, pieces.health, -amount);
        } else if (world.get(building, pieces.type) == BuildingType.BASE) {
            long team = world.get(building, pieces.builder);
            // The fog lifts first, so the team sees all of its buildings go.
            world.set(team, pieces.alive, false);
            world.entities(pieces.building)
                    .filter(other -> world.get(other, pieces.builder) == team)
                    .forEach(other -> destroy(world, pieces, other));
            world.entities(pieces.raider)
                    .filter(raider -> world.get(raider, pieces.prey) == team)
                    .forEach(world::despawn);
        } else {
            destroy(world, pieces, building);
        }
    }

    /** An event about an entity reaches those who see it at that moment, so it goes out before the despawn. */
    private static void destroy(World world, Pieces pieces, long building) {
        Message event = pieces.destroyed
                .create()
                .set(pieces.destroyedType, world.get(building, pieces.type))
                .set(pieces.destroyedSlot, world.get(building, pieces.side))
                .set(pieces.destroyedX, world.x(building))
                .set(pieces.destroyedY, world.y(building));
        world.emitAbout(building, event);
        world.despawn(building);
    }
}
