package dev.evenkeel.games.outpost;

/**
 * How a match ended.
 *
 * @param score the winner's
 * @param survivors the teams that still had a base
 * @param mostRaiders the most that were alive at once
 */
public record Result(String winner, int score, int survivors, int waves, int seconds, int mostRaiders) {}
