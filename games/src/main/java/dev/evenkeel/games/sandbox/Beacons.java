package dev.evenkeel.games.sandbox;

import dev.evenkeel.protocol.Kind;
import dev.evenkeel.protocol.RefField;
import dev.evenkeel.protocol.Schema;
import dev.evenkeel.world.Player;
import dev.evenkeel.world.Rules;
import dev.evenkeel.world.World;
import java.util.function.LongToDoubleFunction;

/**
 * An entity that follows each creature that a player owns. Beacons have a spatial index of their own, so the nearest is
 * found without a look at the wild creatures, and they are global, so players can find what has left their view.
 */
final class Beacons {
    private final Kind beacon;
    private final RefField creature;

    Beacons(Schema schema) {
        beacon = schema.kind("beacon").positioned().global().owned();
        creature = beacon.reference("creature");
    }

    /** Comes after the creatures' rules, so that a beacon ends each tick where its creature does. */
    void install(World world, Rules rules) {
        rules.act(beacon, self -> follow(world, self));
        rules.onLeave(player -> world.forEach(beacon, self -> {
            if (player.equals(world.owner(self))) {
                release(world, self);
            }
        }));
    }

    void adopt(World world, Player player, long adopted) {
        long self = world.spawn(beacon, world.x(adopted), world.y(adopted));
        world.set(self, creature, adopted);
        world.setOwner(self, player);
        world.setOwner(adopted, player);
    }

    int count(World world, Player player) {
        int[] count = {0};
        world.forEach(beacon, self -> count[0] += player.equals(world.owner(self)) ? 1 : 0);
        return count[0];
    }

    /** From an entity to the nearest creature that a player owns, or infinity if there is none. */
    LongToDoubleFunction distance(World world) {
        return entity -> {
            long nearest = world.nearest(beacon, entity, Double.POSITIVE_INFINITY);
            return nearest == 0 ? Double.POSITIVE_INFINITY : world.distance(entity, nearest);
        };
    }

    private void follow(World world, long self) {
        long followed = world.get(self, creature);
        if (followed == 0) {
            world.despawn(self);
        } else {
            world.move(self, world.x(followed), world.y(followed));
        }
    }

    private void release(World world, long self) {
        long followed = world.get(self, creature);
        if (followed != 0) {
            world.setOwner(followed, null);
        }
        world.despawn(self);
    }
}
