package dev.evenkeel.protocol.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenkeel.protocol.ProtocolException;
import java.util.List;

/** Reads what a {@link BitWriter} wrote. Whatever the bytes, it fails only with a {@link ProtocolException}. */
public final class BitReader {
    private final byte[] bytes;
    private int nextByte;
    private long window;
    private int windowBits;

    public BitReader(byte[] bytes) {
        this.bytes = bytes;
    }

    public static int unzigzag(int value) {
        return (value >>> 1) ^ -(value & 1);
    }

    /** Reads at most 56 bits. */
    public long bits(int count) {
        if (windowBits < count) {
            refill();
            if (windowBits < count) {
                throw new ProtocolException("The message ends too soon");
            }
        }
        long value = window & ((1L << count) - 1);
        window >>>= count;
        windowBits -= count;
        return value;
    }

    public boolean flag() {
        return bits(1) == 1;
    }

    public int code(int order) {
        if (windowBits <= 32) {
            refill();
        }
        int zeros = Math.min(Long.numberOfTrailingZeros(window), windowBits);
        int length = order + zeros;
        if (length > 32) {
            throw new ProtocolException("A code is longer than 32 bits");
        }
        bits(zeros + 1);
        return (int) (length == order ? bits(order) : bits(length - 1) | 1L << (length - 1));
    }

    /** Reads a count or an index that must not exceed {@code most}. */
    public int count(long most, String what) {
        return (int) atMost(code(0) & 0xffffffffL, Math.min(most, Integer.MAX_VALUE), what);
    }

    /** Reads the number of items to come, each of which takes at least a bit. */
    public int items(String what) {
        return count(bitsLeft(), what);
    }

    /** Reads an index, and returns that element. */
    public <T> T pick(List<T> list, String what) {
        return list.get(count(list.size() - 1L, what));
    }

    public long number() {
        long value = 0;
        for (int shift = 0; shift < 56; shift += 7) {
            long group = bits(8);
            value |= (group & 0x7f) << shift;
            if (group < 0x80) {
                return atMost(value, (1L << 53) - 1, "A number");
            }
        }
        throw new ProtocolException("A number is longer than 53 bits");
    }

    /** Reads a number that must not exceed {@code most}. */
    public int number(int most, String what) {
        return (int) atMost(number(), most, what);
    }

    public double float64() {
        return Double.longBitsToDouble(bits(32) | bits(32) << 32);
    }

    public byte[] bytes() {
        byte[] read = new byte[number((int) (bitsLeft() / 8), "A length")];
        for (int i = 0; i < read.length; i++) {
            read[i] = (byte) bits(8);
        }
        return read;
    }

    public String text() {
        return new String(bytes(), UTF_8);
    }

    /** Checks that nothing but padding is left. */
    public void end() {
        if (bitsLeft() >= 8 || window != 0) {
            throw new ProtocolException("The message goes on after its end");
        }
    }

    public static long atMost(long value, long most, String what) {
        if (value > most) {
            throw new ProtocolException(what + " must be at most " + most + ", but was " + value);
        }
        return value;
    }

    private void refill() {
        for (; windowBits <= 56 && nextByte < bytes.length; windowBits += 8) {
            window |= (bytes[nextByte++] & 0xffL) << windowBits;
        }
    }

    private long bitsLeft() {
        return 8L * (bytes.length - nextByte) + windowBits;
    }
}
