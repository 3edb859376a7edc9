package dev.evenkeel.world;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.evenkeel.core.internal.Require;
import dev.evenkeel.protocol.Message;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes what a {@link Replay} needs to run a room again: the world as it is now, every later join, leave and command
 * with its tick, and hashes of the state.
 *
 * <pre>{@code
 * Recorder recorder = Recorder.builder(stream).hashEvery(60).start(room);
 * ...
 * recorder.close();
 * }</pre>
 *
 * <p>Use it on the room's thread, which is also where it writes: a stream that blocks holds up the tick. If the stream
 * fails, the recording stops, the room goes on, and {@link #close} throws. A recording holds players' identities, join
 * data and commands, but no resume tokens.
 */
public final class Recorder implements Closeable {
    static final int MAX_HASH_PERIOD = 1_000_000;

    private final Inputs inputs;
    private final World world;
    private final Tape.Writer tape;
    private final int hashPeriod;
    private @Nullable IOException failure;

    private Recorder(Builder options, Room room) throws IOException {
        inputs = room.inputs;
        world = room.world();
        hashPeriod = options.hashPeriod;
        tape = new Tape.Writer(options.out);
        write(Tape.START, out -> {
            Tape.writeBytes(out, options.note.getBytes(UTF_8));
            Tape.writeBytes(out, SaveFormat.writeUnseated(world));
        });
        hash();
        throwFailure();
    }

    /** Starts on a recorder that writes to a stream. It flushes the stream at the end, and never closes it. */
    public static Builder builder(OutputStream out) {
        return new Builder(requireNonNull(out, "out"));
    }

    /**
     * Ends the recording, unless the closing of its room already has.
     *
     * @throws IOException if the stream failed, now or earlier
     */
    @Override
    public void close() throws IOException {
        if (equals(inputs.recorder)) {
            inputs.stopRecording();
        }
        throwFailure();
    }

    void join(Player player) {
        write(Tape.JOIN, out -> {
            out.writeUTF(player.identity());
            out.writeUTF(player.data());
        });
    }

    void leave(Player player) {
        write(Tape.LEAVE, out -> out.writeInt(player.id()));
    }

    void command(@Nullable Player player, Message command) {
        write(Tape.COMMAND, out -> {
            out.writeInt(player == null ? 0 : player.id());
            out.writeUTF(command.type().name());
            Tape.writeBytes(out, command.toBytes());
        });
    }

    void ticked() {
        if (world.tick() % hashPeriod == 0) {
            hash();
        }
    }

    void finish(boolean withHash) {
        if (withHash) {
            hash();
        }
        write(Tape.END, out -> {});
    }

    private void hash() {
        write(Tape.HASH, out -> out.writeLong(world.hash()));
    }

    private void write(byte type, WorldCodec.Writer body) {
        if (failure != null) {
            return;
        }
        try {
            tape.write(WorldCodec.collect(out -> {
                out.writeByte(type);
                out.writeLong(world.tick());
                body.write(out);
            }));
            if (type == Tape.END) {
                tape.flush();
            }
        } catch (IOException broken) {
            failure = broken;
        }
    }

    private void throwFailure() throws IOException {
        if (failure != null) {
            throw new IOException(failure.getMessage(), failure);
        }
    }

    /** The options of a {@link Recorder}. */
    public static final class Builder {
        private final OutputStream out;
        private String note = "";
        private int hashPeriod = 1;

        private Builder(OutputStream out) {
            this.out = out;
        }

        /** Text to keep with the recording, such as the game's settings, which {@link Replay#note} gives back. */
        public Builder note(String text) {
            note = requireNonNull(text, "text");
            return this;
        }

        /**
         * The ticks between two hashes, from 1 to 1,000,000. A hash costs as much as a save, and a replay can place a
         * difference only between two of them. The default is 1.
         */
        public Builder hashEvery(int ticks) {
            hashPeriod = Require.between("hashEvery", ticks, 1, MAX_HASH_PERIOD);
            return this;
        }

        /**
         * Starts to record a room, on its thread and between its ticks.
         *
         * @throws IllegalStateException if the room is closed, or is being recorded already
         */
        public Recorder start(Room room) throws IOException {
            if (room.isClosed() || room.inputs.recorder != null) {
                throw new IllegalStateException(
                        "The room is " + (room.isClosed() ? "closed" : "being recorded already"));
            }
            Recorder recorder = new Recorder(this, room);
            room.inputs.recorder = recorder;
            return recorder;
        }
    }
}
