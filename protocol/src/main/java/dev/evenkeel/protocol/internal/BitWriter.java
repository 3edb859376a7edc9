package dev.evenkeel.protocol.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Packs bits into a growing buffer, lowest bit first. Reusable; not thread-safe. */
public final class BitWriter {
    /** The most bits that {@link #bits} takes at once. */
    private static final int MAX_BITS = 56;

    private ByteBuffer buffer = ByteBuffer.allocate(64).order(ByteOrder.LITTLE_ENDIAN);
    private int wholeBytes;
    private long partial;
    private int partialBits;

    /** Folds the sign into the lowest bit, so that small values of either sign are small. */
    public static int zigzag(int value) {
        return (value << 1) ^ (value >> 31);
    }

    /** Starts again, after so many bytes of room for a header. */
    public void reset(int headroom) {
        wholeBytes = headroom;
        partial = 0;
        partialBits = 0;
    }

    /** Writes a value that fits in {@code count} bits, at most 56. */
    public BitWriter bits(long value, int count) {
        reserve(0);
        long pending = partial | value << partialBits;
        int total = partialBits + count;
        buffer.putLong(wholeBytes, pending);
        wholeBytes += total >>> 3;
        partial = pending >>> (total & ~7);
        partialBits = total & 7;
        return this;
    }

    public BitWriter flag(boolean value) {
        return bits(value ? 1 : 0, 1);
    }

    /**
     * Writes an unsigned value in a code of the given order: a 0 for each bit that it has beyond the order, a 1, and
     * then its bits, less the top one if that is now known.
     */
    public BitWriter code(int value, int order) {
        int length = 32 - Integer.numberOfLeadingZeros(value);
        int zeros = Math.max(length - order, 0);
        int kept = Math.max(length - 1, order);
        long low = value & ((1L << kept) - 1);
        return zeros + 1 + kept <= MAX_BITS
                ? bits((low << 1 | 1) << zeros, zeros + 1 + kept)
                : bits(1L << zeros, zeros + 1).bits(low, kept);
    }

    /** Writes signed values as {@link #code} would after {@link #zigzag}, but faster: this is most of a busy frame. */
    public void signed(int[] values, int count, int order) {
        reserve(count * 9);
        ByteBuffer into = buffer;
        int at = wholeBytes;
        long pending = partial;
        int pendingBits = partialBits;
        for (int i = 0; i < count; i++) {
            int value = zigzag(values[i]);
            int length = 32 - Integer.numberOfLeadingZeros(value);
            int zeros = (length - order) & ((order - length) >> 31); // The greater of that and 0, with no branch.
            int kept = order + zeros - (-zeros >>> 31);
            if (zeros + 1 + kept > MAX_BITS) {
                pendingBits += zeros;
                into.putLong(at, pending);
                at += pendingBits >>> 3;
                pending >>>= pendingBits & ~7;
                pendingBits &= 7;
                zeros = 0;
            }
            pending |= ((value & ((1L << kept) - 1)) << 1 | 1) << (zeros + pendingBits);
            pendingBits += zeros + 1 + kept;
            into.putLong(at, pending);
            at += pendingBits >>> 3;
            pending >>>= pendingBits & ~7;
            pendingBits &= 7;
        }
        wholeBytes = at;
        partial = pending;
        partialBits = pendingBits;
    }

    /** Writes a count or an index, in which 0 takes one bit. */
    public BitWriter count(int value) {
        return code(value, 0);
    }

    /** Writes a number of up to 53 bits, in groups of seven that each end with a bit for "more". */
    public BitWriter number(long value) {
        long rest = value;
        for (; rest >= 0x80; rest >>>= 7) {
            bits((rest & 0x7f) | 0x80, 8);
        }
        return bits(rest, 8);
    }

    public BitWriter float64(double value) {
        long raw = Double.doubleToLongBits(value);
        return bits(raw & 0xffffffffL, 32).bits(raw >>> 32, 32);
    }

    public BitWriter bytes(byte[] bytes) {
        number(bytes.length);
        for (byte each : bytes) {
            bits(each & 0xff, 8);
        }
        return this;
    }

    public BitWriter text(String text) {
        return bytes(text.getBytes(UTF_8));
    }

    public long bitLength() {
        return 8L * wholeBytes + partialBits;
    }

    public int byteLength() {
        return wholeBytes + (partialBits + 7) / 8;
    }

    /** The backing array, of which {@link #byteLength} bytes count. */
    @SuppressWarnings("ByteBufferBackingArray") // It is allocated here, so it starts at offset 0.
    public byte[] array() {
        return buffer.array();
    }

    public byte[] toBytes() {
        return Arrays.copyOf(array(), byteLength());
    }

    private void reserve(int bytes) {
        if (wholeBytes + bytes + Long.BYTES > buffer.capacity()) {
            buffer = ByteBuffer.wrap(Arrays.copyOf(array(), 2 * (wholeBytes + bytes + Long.BYTES)))
                    .order(ByteOrder.LITTLE_ENDIAN);
        }
    }
}
