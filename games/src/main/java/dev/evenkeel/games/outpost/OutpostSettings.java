package dev.evenkeel.games.outpost;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The numbers of one game of Outpost.
 *
 * @param width the map runs from 0 to here
 * @param height the map runs from 0 to here
 * @param teams at least one, each with a name of its own
 */
public record OutpostSettings(
        double width, double height, Drill drill, List<Team> teams, List<Asteroids> asteroids, List<Miners> miners) {

    /** The same game with another number of bursts a second. */
    public OutpostSettings withBurstsPerSecond(int bursts) {
        return new OutpostSettings(
                width, height, new Drill(drill.perSecond, bursts, drill.range), teams, asteroids, miners);
    }

    /** What each miner can do: so many minerals a second, in so many bursts, from an asteroid this near. */
    public record Drill(long perSecond, int burstsPerSecond, double range) {}

    /** One side, and the minerals that it starts with. */
    public record Team(String name, long minerals) {}

    /** Asteroids that each hold so many minerals. Without a place, they are scattered over the map. */
    public record Asteroids(
            int count, long minerals, @Nullable Place at) {}

    /** Miners of one team. Without a place, each starts in range of some asteroid, so there must be one. */
    public record Miners(int count, String team, @Nullable Place at) {}

    /** A point on the map. */
    public record Place(double x, double y) {}
}
