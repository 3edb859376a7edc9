package dev.evenkeel.world;

/** What an entity does on its turn. */
@FunctionalInterface
public interface Thought {
    /** Takes a turn, {@code elapsedTicks} ticks after the last one or after the rule started for this entity. */
    void think(long self, int elapsedTicks);
}
