package dev.evenkeel.server.internal;

/** What {@code GET /rooms} says of a room. */
public record Listing(String name, String game, long tick, int players) {}
