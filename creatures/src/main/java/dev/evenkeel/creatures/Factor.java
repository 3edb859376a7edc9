package dev.evenkeel.creatures;

/** Something that acts on every creature after it has moved. {@link Factors} has the usual ones. */
@FunctionalInterface
public interface Factor {
    /** Changes one creature's position or velocity for one tick, on the room's thread. It must not despawn it. */
    void apply(Motion motion);
}
