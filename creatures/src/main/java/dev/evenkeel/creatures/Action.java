package dev.evenkeel.creatures;

/**
 * What a behavior does on each tick while it runs. {@link Actions} has the usual ones, and a lambda serves as your own.
 * One action serves all creatures in all rooms, so keep its state in the world.
 */
@FunctionalInterface
public interface Action {
    /** Acts for one tick, on the room's thread. It may change anything. */
    void act(Actor actor);

    /** Called before the first tick of a run, when targets appear. */
    default void start(Actor actor) {}

    /** Called when a run ends, or the behavior is taken away during one. It is not called for the dead. */
    default void stop(Actor actor) {}

    /**
     * Whether it fires instead of flowing: it acts on the first tick of a run, and then once in each of the behavior's
     * periods while the run lasts, whatever the {@link Thinking}.
     */
    default boolean isOneOff() {
        return false;
    }

    /** Whether targets must be collected for it even if no condition asks for any. */
    default boolean needsTargets() {
        return true;
    }
}
