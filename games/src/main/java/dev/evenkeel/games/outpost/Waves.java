package dev.evenkeel.games.outpost;

import dev.evenkeel.games.outpost.MatchSettings.Assault;
import dev.evenkeel.world.World;

/** Each wave is shared evenly among the teams that are left. Most come from the rim, and every third from the center. */
final class Waves {
    /** The width of a swarm as a fraction of its slice, and its depth as a fraction of the arena's radius. */
    private static final double WIDTH = 0.4;

    private static final double DEPTH = 0.12;

    private final World world;
    private final Pieces pieces;
    private final Assault assault;
    private final Arena arena;
    private final Raiders raiders;

    Waves(World world, Pieces pieces, Assault assault, Arena arena, Raiders raiders) {
        this.world = world;
        this.pieces = pieces;
        this.assault = assault;
        this.arena = arena;
        this.raiders = raiders;
    }

    /** The first wave is 1. */
    void launch(int wave) {
        long[] teams = world.entities(pieces.team)
                .filter(team -> world.get(team, pieces.alive))
                .toArray();
        long each = size(wave) * world.count(pieces.team) / teams.length;
        double left = -0.5 + world.random() * (1 - WIDTH);
        double nearest = wave % 3 == 0 ? DEPTH / 2 : 1 - DEPTH;
        for (long i = 0; i < each; i++) {
            double across = left + world.random() * WIDTH;
            double out = nearest + world.random() * DEPTH;
            for (long team : teams) {
                raiders.spawn(arena.place(world.get(team, pieces.slot), across, out));
            }
        }
    }

    private long size(int wave) {
        double progress = (wave - 1.0) / Math.max(1, assault.waves() - 1);
        return Math.round(assault.first() * StrictMath.pow((double) assault.last() / assault.first(), progress));
    }
}
