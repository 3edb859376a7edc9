package dev.evenkeel.creatures;

/**
 * A creature's position and velocity, on their way through the factors. They are written to the world once, after the
 * last factor. One instance serves all creatures in turn, so do not keep it. It is for the room's thread.
 */
public final class Motion {
    boolean teleported;

    private final double tickSeconds;
    private long self;
    private double x;
    private double y;
    private double vx;
    private double vy;

    Motion(double tickSeconds) {
        this.tickSeconds = tickSeconds;
    }

    /** The creature. */
    public long self() {
        return self;
    }

    /** The length of a tick. */
    public double tickSeconds() {
        return tickSeconds;
    }

    /** Where it has got to. */
    public double x() {
        return x;
    }

    /** Where it has got to. */
    public double y() {
        return y;
    }

    /** Units a second along x. */
    public double vx() {
        return vx;
    }

    /** Units a second along y. */
    public double vy() {
        return vy;
    }

    /** Units a second. */
    public double speed() {
        return Math.sqrt(vx * vx + vy * vy);
    }

    /** Puts it somewhere else. */
    public void setPosition(double x, double y) {
        this.x = x;
        this.y = y;
    }

    /** Puts it somewhere else, and has clients draw it jumping there instead of sliding. */
    public void teleport(double x, double y) {
        setPosition(x, y);
        teleported = true;
    }

    /** Sets the velocity, in units a second. */
    public void setVelocity(double vx, double vy) {
        this.vx = vx;
        this.vy = vy;
    }

    /** Takes up a creature, and moves it on by one tick. */
    void advance(long self, double x, double y, double vx, double vy) {
        this.self = self;
        teleported = false;
        setPosition(x + vx * tickSeconds, y + vy * tickSeconds);
        setVelocity(vx, vy);
    }

    static double clamp(double value, double min, double max) {
        return value < min ? min : value > max ? max : value;
    }
}
