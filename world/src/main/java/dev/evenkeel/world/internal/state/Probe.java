package dev.evenkeel.world.internal.state;

/** One search of a {@link SpatialIndex}. Entities are offered in no defined order, so results must not depend on it. */
public abstract class Probe {
    public double x;
    public double y;

    /** The square of the greatest distance that is still of interest. */
    public double reachSquared;

    /** Takes an entity that is within reach. */
    protected abstract void offer(int slot, double distanceSquared);
}
