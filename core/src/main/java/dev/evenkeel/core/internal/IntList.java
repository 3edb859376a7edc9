package dev.evenkeel.core.internal;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;

/** A growable list of ints that makes no garbage once it has grown. */
public final class IntList {
    private int[] items = new int[4];
    private int size;

    public int size() {
        return size;
    }

    public int get(int index) {
        return items[index];
    }

    public void set(int index, int item) {
        items[index] = item;
    }

    public void add(int item) {
        reserve(size + 1);
        items[size++] = item;
    }

    /** Adds so many consecutive numbers. */
    public void addRange(int first, int count) {
        reserve(size + count);
        for (int i = 0; i < count; i++) {
            items[size + i] = first + i;
        }
        size += count;
    }

    public void addAll(IntList other) {
        reserve(size + other.size);
        System.arraycopy(other.items, 0, items, size, other.size);
        size += other.size;
    }

    public int removeLast() {
        return items[--size];
    }

    /** Sets the size. Items gained this way have no defined value. */
    public void resize(int newSize) {
        reserve(newSize);
        size = newSize;
    }

    public void clear() {
        size = 0;
    }

    public void sort() {
        Arrays.sort(items, 0, size);
    }

    /** The backing array, for tight loops. It is replaced when the list grows. */
    public int[] array() {
        return items;
    }

    public void write(DataOutput out) throws IOException {
        out.writeInt(size);
        for (int i = 0; i < size; i++) {
            out.writeInt(items[i]);
        }
    }

    public void read(DataInput in) throws IOException {
        clear();
        for (int left = in.readInt(); left > 0; left--) {
            add(in.readInt());
        }
    }

    private void reserve(int capacity) {
        if (capacity > items.length) {
            items = Arrays.copyOf(items, Math.max(capacity, 2 * items.length));
        }
    }
}
