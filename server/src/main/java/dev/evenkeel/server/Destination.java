package dev.evenkeel.server;

import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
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

    /** Its address on a node, whose own address may have a base path. */
    URI on(URI node) {
        String path = game.isEmpty() ? ROOMS + escape(room) : GAMES + escape(game) + "/" + escape(room);
        return URI.create(node + path);
    }

    boolean isAnyRoom() {
        return room.isEmpty() && !game.isEmpty();
    }

    private static String escape(String name) {
        return URLEncoder.encode(name, StandardCharsets.UTF_8).replace("+", "%20");
    }
}
