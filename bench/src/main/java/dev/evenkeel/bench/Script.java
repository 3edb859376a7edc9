package dev.evenkeel.bench;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The whole input of a replication workload, worked out beforehand so that every system gets the very same. Positions
 * are in sixteenths of a unit, from 0 to 65,535.
 *
 * @param clients how many clients watch
 * @param viewRadius how far each sees, in sixteenths, or 0 if they see everything
 * @param ids one more than the highest id of a moving entity
 * @param players how many players hold minerals; their stocks are numbered from 0
 * @param asteroids how many asteroids hold minerals; their stocks are numbered after the players'
 * @param frames the writes before the clients join, then those of each frame
 */
record Script(int clients, int viewRadius, int ids, int players, int asteroids, List<Frame> frames)
        implements Serializable {
    static final double STEP = 1.0 / 16;
    static final int MAX_POSITION = 65_535;
    static final int ASTEROID_MINERALS = 1_000_000;

    /**
     * The writes of one frame, flattened.
     *
     * @param despawns an id for each
     * @param spawns id, x and y for each
     * @param moves id, x and y for each
     * @param transfers the stock that gives, the stock that takes and the amount, for each
     * @param eyes x and y of the center of each client's view
     */
    @SuppressWarnings("ArrayRecordComponent") // Read in timed loops, and never compared.
    record Frame(int[] despawns, int[] spawns, int[] moves, int[] transfers, int[] eyes) implements Serializable {
        static final int[] NONE = {};

        static Frame spawning(int[] spawns, int[] eyes) {
            return new Frame(NONE, spawns, NONE, NONE, eyes);
        }

        static Frame moving(int[] moves, int[] eyes) {
            return new Frame(NONE, NONE, moves, NONE, eyes);
        }
    }

    /** The number of frames after the join, which are numbered from 1. */
    int length() {
        return frames.size() - 1;
    }

    /** How many frames run before timing starts, while buffers grow. Their bytes count. */
    int leadIn() {
        return length() / 10;
    }

    /** Replicas are compared with the source on the last frame, and at this interval before it. */
    int checkInterval() {
        return Math.max(1, length() / 10);
    }

    /** The minerals of each stock at the start. */
    int[] stocks() {
        return IntStream.range(0, players + asteroids)
                .map(stock -> stock < players ? 0 : ASTEROID_MINERALS)
                .toArray();
    }

    /** Writes what {@code peers/script.js} reads: arrays of little-endian integers, each after its length. */
    void write(Path file) throws IOException {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
            write(out, new int[] {clients, viewRadius, ids, players, leadIn(), checkInterval()}, stocks());
            for (Frame frame : frames) {
                write(out, frame.despawns, frame.spawns, frame.moves, frame.transfers, frame.eyes);
            }
        }
    }

    private static void write(OutputStream out, int[]... arrays) throws IOException {
        for (int[] array : arrays) {
            ByteBuffer bytes =
                    ByteBuffer.allocate(Integer.BYTES * (1 + array.length)).order(ByteOrder.LITTLE_ENDIAN);
            bytes.asIntBuffer().put(array.length).put(array);
            out.write(bytes.array());
        }
    }
}
