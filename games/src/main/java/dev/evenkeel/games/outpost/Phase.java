package dev.evenkeel.games.outpost;

import java.util.Locale;

/** How far a match has come. Clients know each by its name in lower case. */
enum Phase {
    WAITING,
    PLAYING,
    OVER;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
