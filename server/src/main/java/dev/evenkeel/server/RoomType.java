package dev.evenkeel.server;

import static java.util.Objects.requireNonNull;

import dev.evenkeel.world.Room;

/** How to make the rooms of one game, and the name under which {@code GET /rooms} lists that game. Immutable. */
public final class RoomType {
    final String game;
    final Room.Builder rooms;

    private RoomType(String game, Room.Builder rooms) {
        this.game = requireNonNull(game, "game");
        this.rooms = requireNonNull(rooms, "rooms");
    }

    /** A type whose rooms come from this builder. */
    public static RoomType of(String game, Room.Builder rooms) {
        return new RoomType(game, rooms);
    }
}
