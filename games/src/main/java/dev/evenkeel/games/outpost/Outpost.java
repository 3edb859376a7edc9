package dev.evenkeel.games.outpost;

import dev.evenkeel.games.Figures;
import dev.evenkeel.games.outpost.OutpostSettings.Team;
import dev.evenkeel.protocol.Schema;
import dev.evenkeel.world.Game;
import dev.evenkeel.world.Rules;
import dev.evenkeel.world.World;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * Miners move minerals from the nearest asteroid in range to their team's base, in bursts.
 *
 * <pre>{@code
 * Outpost outpost = new Outpost(settings);
 * Room room = Room.builder(outpost.schema(), outpost).build();
 * }</pre>
 *
 * <p>Read {@code Pieces} for what the game is made of, {@code Opening} for how it starts, and {@code Mining} for what
 * happens then. All state is in the world, so one instance can serve any number of rooms, on any threads.
 */
public final class Outpost implements Game {
    /** The name of the burst rule, in statistics and saves. */
    public static final String MINING = "mining";

    private final OutpostSettings settings;
    private final Pieces pieces;

    /** A game with these numbers. */
    public Outpost(OutpostSettings settings) {
        this.settings = settings;
        pieces = new Pieces(settings.teams().stream().map(Team::name).toList());
    }

    /** The kinds {@code asteroid}, {@code base} and {@code miner}. */
    public Schema schema() {
        return pieces.schema;
    }

    @Override
    public void setUp(World world, Rules rules) {
        Mining.install(world, rules, pieces, settings.drill());
        rules.onStart(() -> new Opening(world, pieces, settings).fill());
        rules.onRequest(
                "map", (room, request) -> "{\"width\":" + settings.width() + ",\"height\":" + settings.height() + "}");
        Figures.install(rules);
    }

    /** What each team has in its base, in the order of the settings. */
    public Map<String, Long> minerals(World world) {
        Map<String, Long> byTeam = new LinkedHashMap<>();
        world.forEach(pieces.base, base -> byTeam.put(world.get(base, pieces.baseTeam), world.get(base, pieces.stock)));
        return byTeam;
    }

    /** What all asteroids still hold. */
    public long mineralsLeft(World world) {
        LongStream.Builder ores = LongStream.builder();
        world.forEach(pieces.asteroid, asteroid -> ores.add(world.get(asteroid, pieces.ore)));
        return ores.build().sum();
    }
}
