package dev.evenkeel.games.outpost;

import dev.evenkeel.world.World;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The numbers of one game of Outpost.
 *
 * @param width the map runs from 0 to here
 * @param height the map runs from 0 to here
 * @param teams at least one, each with a name of its own
 * @param match null for a plain mining field, which has no orders, no fog and no end
 */
public record OutpostSettings(
        double width,
        double height,
        Drill drill,
        List<Team> teams,
        List<Asteroids> asteroids,
        List<Miners> miners,
        @Nullable MatchSettings match) {

    private static final List<String> BOTS =
            List.of("Vega", "Rigel", "Altair", "Sirius", "Deneb", "Mira", "Castor", "Lyra");

    /** Throws an {@link IllegalArgumentException} if a match has too few or too many teams, or sees too little. */
    public OutpostSettings {
        if (match != null) {
            checkTeams(teams.size());
            checkSight(match, drill);
        }
    }

    /** A plain mining field. */
    public OutpostSettings(
            double width,
            double height,
            Drill drill,
            List<Team> teams,
            List<Asteroids> asteroids,
            List<Miners> miners) {
        this(width, height, drill, teams, asteroids, miners, null);
    }

    /** A match of 2 to 8 teams, with the numbers of {@code scenarios/skirmish.yaml} and as much room for each. */
    public static OutpostSettings skirmish(int teams) {
        checkTeams(teams);
        List<Team> bots =
                BOTS.stream().limit(teams).map(name -> new Team(name, 300)).toList();
        double side = Math.rint(4800 * Math.sqrt((double) teams / MatchSettings.MAX_TEAMS));
        return new OutpostSettings(side, side, new Drill(2, 2, 110), bots, List.of(), List.of(), MatchSettings.DEFAULT);
    }

    /** The same map and teams in another match. */
    public OutpostSettings with(MatchSettings match) {
        return new OutpostSettings(width, height, drill, teams, asteroids, miners, match);
    }

    /** The same game with another number of mining bursts a second. */
    public OutpostSettings withBurstsPerSecond(int bursts) {
        return new OutpostSettings(
                width, height, new Drill(drill.perSecond, bursts, drill.range), teams, asteroids, miners, match);
    }

    private static void checkTeams(int teams) {
        if (teams < 2 || teams > MatchSettings.MAX_TEAMS) {
            throw new IllegalArgumentException(
                    "a match needs 2 to " + MatchSettings.MAX_TEAMS + " players, but has " + teams + ".");
        }
    }

    /** All that decides an order must be in sight, or a refusal would tell what the fog hides. */
    private static void checkSight(MatchSettings match, Drill drill) {
        double needed =
                match.construction().range() + Math.max(match.construction().spacing(), drill.range);
        if (match.territory().sight() < needed) {
            throw new IllegalArgumentException("sight must be at least " + needed + ", but is "
                    + match.territory().sight()
                    + ". It has to cover the building range, plus the greater of the spacing and the mining range.");
        }
    }

    /** What each miner can do: so many minerals a second, in so many bursts, from an asteroid this near. */
    public record Drill(long perSecond, int burstsPerSecond, double range) {}

    /** One side, and the minerals that it starts with. In a match, the name is that of its bot. */
    public record Team(String name, long minerals) {}

    /** Asteroids that each hold so many minerals. Without a place, they are scattered over the map. */
    public record Asteroids(
            int count, long minerals, @Nullable Place at) {}

    /** Miners of one team. Without a place, each starts in range of some asteroid, so there must be one. */
    public record Miners(int count, String team, @Nullable Place at) {}

    /** A point on the map. */
    public record Place(double x, double y) {
        static Place of(World world, long entity) {
            return new Place(world.x(entity), world.y(entity));
        }

        /** Unlike {@code Math}, {@code StrictMath} gives the same result on every machine. */
        Place step(double radians, double distance) {
            return new Place(x + distance * StrictMath.cos(radians), y + distance * StrictMath.sin(radians));
        }

        double distanceTo(Place other) {
            return StrictMath.hypot(other.x - x, other.y - y);
        }

        double radiansTo(Place other) {
            return StrictMath.atan2(other.y - y, other.x - x);
        }
    }
}
