package dev.evenkeel.server;

import org.jspecify.annotations.Nullable;

/**
 * What a WebSocket's path asks for.
 *
 * @param game empty for {@code /rooms/NAME}
 * @param room empty for {@code /games/GAME}
 */
record Destination(String game, String room) {
    private static final String ROOMS = "/rooms/";
    private static final String GAMES = "/games/";

    static @Nullable Destination of(String path) {
        if (path.startsWith(ROOMS)) {
            return new Destination("", path.substring(ROOMS.length()));
        }
        if (path.startsWith(GAMES)) {
            String[] parts = path.substring(GAMES.length()).split("/", 2);
            return new Destination(parts[0], parts.length == 2 ? parts[1] : "");
        }
        return null;
    }

    boolean isAnyRoom() {
        return room.isEmpty() && !game.isEmpty();
    }
}
