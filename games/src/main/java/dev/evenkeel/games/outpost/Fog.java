package dev.evenkeel.games.outpost;

import dev.evenkeel.protocol.Kind;
import dev.evenkeel.world.Rules;
import dev.evenkeel.world.Search;
import dev.evenkeel.world.World;
import java.util.List;

/** A team sees what is near its own buildings. The server sends a player nothing else, and a bot asks here too. */
final class Fog {
    private final World world;
    private final Pieces pieces;
    private final double sight;
    private final List<Search> buildingsBySlot;

    Fog(World world, Rules rules, Pieces pieces, double sight) {
        this.world = world;
        this.pieces = pieces;
        this.sight = sight;

        // Each frame asks about each raider for each player, so every team gets a spatial index of its own.
        rules.index(pieces.side);
        buildingsBySlot = pieces.side.values().stream()
                .map(slot -> world.search(pieces.building).among(pieces.side, slot))
                .toList();
        for (Kind kind : List.of(pieces.asteroid, pieces.building, pieces.raider)) {
            rules.visibility(kind, (player, entity) -> sees(player.entity(), entity));
        }
    }

    /** The fog lifts for a team that has nothing left to play for. */
    boolean sees(long team, long entity) {
        return !world.get(team, pieces.alive)
                || pieces.phase(world) == Phase.OVER
                || nearestOwn(team, world.x(entity), world.y(entity), sight) != 0;
    }

    /** The team's nearest building within a range, or 0. */
    long nearestOwn(long team, double x, double y, double range) {
        return buildingsBySlot
                .get(world.get(team, pieces.slot))
                .around(x, y, range)
                .nearest();
    }
}
