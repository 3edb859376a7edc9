package dev.evenkeel.creatures;

/**
 * Decides what a behavior acts on. {@link Conditions} has the usual ones, and a lambda serves as your own. The order of
 * a behavior's conditions makes no difference.
 */
@FunctionalInterface
public interface Condition {
    /**
     * Whether to keep a target. It must change nothing: it is asked in no defined order, and on several threads if the
     * creatures think {@linkplain Creatures.Builder#parallel in parallel}.
     */
    boolean keeps(Actor actor, long target);

    /** Whether it is asked again on every tick, of each remembered target. By default it is asked on turns alone. */
    default boolean isRechecked() {
        return false;
    }
}
