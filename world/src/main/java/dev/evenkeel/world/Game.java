package dev.evenkeel.world;

/** A game's rules. They keep no state of their own: all of it lives in the world, so that it can be saved. */
@FunctionalInterface
public interface Game {
    /** Declares the rules, once for each room, before anything is spawned or restored. */
    void setUp(World world, Rules rules);
}
