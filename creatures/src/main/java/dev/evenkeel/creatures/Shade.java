package dev.evenkeel.creatures;

/**
 * A color in 21 bits a channel, blue lowest. In the 8 bits that clients get, the small steps of a slow blend would all
 * round to nothing.
 */
final class Shade {
    private static final int BITS = 21;
    private static final int FINE_BITS = BITS - Byte.SIZE;
    private static final long MASK = (1L << BITS) - 1;

    private Shade() {}

    static long of(int rgb) {
        long shade = 0;
        for (int i = 0; i < 3; i++) {
            shade |= (long) ((rgb >> (i * Byte.SIZE)) & 0xff) << (i * BITS + FINE_BITS);
        }
        return shade;
    }

    static int rgb(long shade) {
        int rgb = 0;
        for (int i = 0; i < 3; i++) {
            rgb |= (int) ((channel(shade, i) + (1 << (FINE_BITS - 1))) >> FINE_BITS) << (i * Byte.SIZE);
        }
        return rgb;
    }

    /** The shade that is a fraction, from 0 to 1, of the way from one to another. */
    static long mix(long from, long to, double fraction) {
        long shade = 0;
        for (int i = 0; i < 3; i++) {
            long start = channel(from, i);
            shade |= (start + Math.round((channel(to, i) - start) * fraction)) << (i * BITS);
        }
        return shade;
    }

    static long channel(long shade, int index) {
        return (shade >> (index * BITS)) & MASK;
    }
}
