package dev.evenkeel.games.outpost;

import dev.evenkeel.protocol.IntField;
import dev.evenkeel.protocol.TextField;
import dev.evenkeel.world.World;
import java.util.Optional;

/** Keeps the result of a room's first match for a report, in fields that clients never see, while more are played. */
final class Results {
    private final Pieces pieces;
    private final TextField winner;
    private final IntField score;
    private final IntField survivors;
    private final IntField waves;
    private final IntField seconds;
    private final IntField mostRaiders;

    Results(Pieces pieces) {
        this.pieces = pieces;
        winner = pieces.match.text("first winner", pieces.name.maxBytes()).serverOnly();
        score = pieces.match.integer("first score").serverOnly();
        survivors = pieces.match.integer("first survivors").serverOnly();
        waves = pieces.match.integer("first waves").serverOnly();
        seconds = pieces.match.integer("first seconds").serverOnly();
        mostRaiders = pieces.match.integer("first most raiders").serverOnly();
    }

    void note(World world, long winningTeam, int teamsLeft) {
        if (first(world).isPresent()) {
            return;
        }
        long match = world.first(pieces.match);
        world.set(match, winner, world.get(winningTeam, pieces.name));
        world.set(match, score, world.get(winningTeam, pieces.score));
        world.set(match, survivors, teamsLeft);
        world.set(match, waves, world.get(match, pieces.wave));
        world.set(match, seconds, (int) ((world.tick() - world.get(match, pieces.startTick)) / world.tickRate()));
        world.set(match, mostRaiders, world.get(match, pieces.mostRaiders));
    }

    Optional<Result> first(World world) {
        long match = world.first(pieces.match);
        if (match == 0 || world.get(match, winner).isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new Result(
                world.get(match, winner),
                world.get(match, score),
                world.get(match, survivors),
                world.get(match, waves),
                world.get(match, seconds),
                world.get(match, mostRaiders)));
    }
}
