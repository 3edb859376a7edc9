package dev.evenkeel.games.outpost;

import dev.evenkeel.games.outpost.MatchSettings.Construction;
import dev.evenkeel.games.outpost.OutpostSettings.Place;
import dev.evenkeel.world.World;
import java.util.stream.LongStream;

/** Puts buildings up, and lists those of a team. */
final class Buildings {
    private final World world;
    private final Pieces pieces;
    private final Construction construction;

    Buildings(World world, Pieces pieces, Construction construction) {
        this.world = world;
        this.pieces = pieces;
        this.construction = construction;
    }

    /** Asks no questions: those are for {@link Orders}. */
    long raise(long team, BuildingType type, Place at) {
        long building = world.spawn(pieces.building, at.x(), at.y());
        world.set(building, pieces.type, type);
        world.set(building, pieces.builder, team);
        world.set(building, pieces.side, world.get(team, pieces.slot));
        world.set(building, pieces.health, construction.of(type).health());
        return building;
    }

    LongStream of(long team) {
        return world.entities(pieces.building).filter(building -> world.get(building, pieces.builder) == team);
    }

    LongStream of(long team, BuildingType type) {
        return of(team).filter(building -> world.get(building, pieces.type) == type);
    }
}
