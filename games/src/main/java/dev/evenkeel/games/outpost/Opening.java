package dev.evenkeel.games.outpost;

import static java.util.Objects.requireNonNull;

import dev.evenkeel.games.outpost.OutpostSettings.Asteroids;
import dev.evenkeel.games.outpost.OutpostSettings.Miners;
import dev.evenkeel.games.outpost.OutpostSettings.Place;
import dev.evenkeel.games.outpost.OutpostSettings.Team;
import dev.evenkeel.world.World;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Fills a new world. It draws on the world's own random numbers, so a seed always gives the same map. */
final class Opening {
    private final World world;
    private final Pieces pieces;
    private final OutpostSettings settings;
    private final Map<String, Long> bases = new HashMap<>();
    private final List<Place> asteroids = new ArrayList<>();

    Opening(World world, Pieces pieces, OutpostSettings settings) {
        this.world = world;
        this.pieces = pieces;
        this.settings = settings;
    }

    /** Miners come last, because each looks for an asteroid as it spawns. */
    void fill() {
        settings.teams().forEach(this::spawnBase);
        settings.asteroids().forEach(this::spawnAsteroids);
        settings.miners().forEach(this::spawnMiners);
    }

    private void spawnBase(Team team) {
        long base = world.spawn(pieces.base);
        world.set(base, pieces.baseTeam, team.name());
        world.set(base, pieces.stock, team.minerals());
        bases.put(team.name(), base);
    }

    private void spawnAsteroids(Asteroids group) {
        for (int i = 0; i < group.count(); i++) {
            Place at = Objects.requireNonNullElseGet(group.at(), this::anywhere);
            world.set(world.spawn(pieces.asteroid, at.x(), at.y()), pieces.ore, group.minerals());
            asteroids.add(at);
        }
    }

    private void spawnMiners(Miners group) {
        for (int i = 0; i < group.count(); i++) {
            Place at = Objects.requireNonNullElseGet(group.at(), this::besideAnAsteroid);
            long miner = world.spawn(pieces.miner, at.x(), at.y());
            world.set(miner, pieces.minerTeam, group.team());
            world.set(miner, pieces.home, requireNonNull(bases.get(group.team())));
        }
    }

    private Place anywhere() {
        return new Place(world.random() * settings.width(), world.random() * settings.height());
    }

    /** Unlike {@code Math}, {@code StrictMath} gives the same result on every machine. */
    private Place besideAnAsteroid() {
        Place asteroid = asteroids.get((int) (world.random() * asteroids.size()));
        double angle = world.random() * 2 * Math.PI;
        double distance = (0.5 + 0.4 * world.random()) * settings.drill().range();
        return new Place(
                clamp(asteroid.x() + distance * StrictMath.cos(angle), settings.width()),
                clamp(asteroid.y() + distance * StrictMath.sin(angle), settings.height()));
    }

    private static double clamp(double value, double limit) {
        return Math.max(0, Math.min(value, limit));
    }
}
