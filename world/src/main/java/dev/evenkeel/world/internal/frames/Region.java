package dev.evenkeel.world.internal.frames;

/** A circle around a point or, if {@code entity} is not 0, around wherever that entity is. */
public record Region(long entity, double x, double y, double radius) {
    public static final Region EVERYWHERE = new Region(0, 0, 0, Double.POSITIVE_INFINITY);

    public boolean isEverywhere() {
        return radius == Double.POSITIVE_INFINITY;
    }
}
