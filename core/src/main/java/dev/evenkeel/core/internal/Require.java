package dev.evenkeel.core.internal;

/** Argument checks whose errors name the argument, its value and what would be right. */
public final class Require {
    private Require() {}

    public static long atLeast(String name, long value, long least) {
        if (value < least) {
            throw new IllegalArgumentException(name + " must be at least " + least + ", but was " + value);
        }
        return value;
    }

    public static int atLeast(String name, int value, int least) {
        return (int) atLeast(name, (long) value, least);
    }

    public static long between(String name, long value, long least, long most) {
        if (value > most) {
            throw new IllegalArgumentException(name + " must be at most " + most + ", but was " + value);
        }
        return atLeast(name, value, least);
    }

    public static int between(String name, int value, int least, int most) {
        return (int) between(name, (long) value, least, most);
    }

    public static double between(String name, double value, double least, double most) {
        if (!(value >= least && value <= most)) {
            throw new IllegalArgumentException(name + " must be from " + least + " to " + most + ", but was " + value);
        }
        return value;
    }
}
