package dev.evenkeel.bench;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.util.Arrays;

/**
 * Sends one registered object for each change, as a game on KryoNet does, but without KryoNet's length prefix. It
 * reuses its messages and its buffer. It plays scripts of moves and transfers, for one client.
 */
final class KryoPeer {
    private final Script script;
    private final Kryo kryo = new Kryo();
    private final Output output = new Output(4096, -1);
    private final Moved moved = new Moved();
    private final Stocked stocked = new Stocked();
    private final Truth state;
    private byte[] buffer = {};
    private long sent;

    /** A {@code char} is Java's unsigned 16-bit number. */
    public static final class Moved {
        public int id;
        public char x;
        public char y;
    }

    public static final class Stocked {
        public int stock;
        public int minerals;
    }

    private KryoPeer(Script script) {
        this.script = script;
        state = atJoin(script);
        kryo.register(Moved.class);
        kryo.register(Stocked.class);
    }

    /** Decodes every frame, holds the result against the source, and returns the bytes of all frames. */
    static long rehearse(Script script) {
        KryoPeer server = new KryoPeer(script);
        Truth truth = atJoin(script);
        Truth replica = atJoin(script);
        for (int frame = 1; frame <= script.length(); frame++) {
            server.play(frame, frame);
            server.decodeInto(replica);
            truth.apply(script.frames().get(frame));
            if (!Arrays.equals(replica.x, truth.x)
                    || !Arrays.equals(replica.y, truth.y)
                    || !Arrays.equals(replica.stocks, truth.stocks)) {
                throw new IllegalStateException("In frame " + frame + ", Kryo's replica is wrong");
            }
        }
        return server.sent;
    }

    /** A pass that must send as many bytes as the rehearsal did. */
    static Pass prepare(Script script, long bytes) {
        KryoPeer server = new KryoPeer(script);
        server.play(1, script.leadIn());
        return new Pass() {
            @Override
            public int run() {
                server.play(script.leadIn() + 1, script.length());
                return script.length() - script.leadIn();
            }

            @Override
            public void check() {
                if (server.sent != bytes) {
                    throw new IllegalStateException("Kryo sent " + server.sent + " bytes instead of " + bytes);
                }
            }
        };
    }

    private static Truth atJoin(Script script) {
        Truth truth = new Truth(script);
        truth.apply(script.frames().get(0));
        return truth;
    }

    private void play(int first, int last) {
        for (int frame = first; frame <= last; frame++) {
            output.reset();
            move(script.frames().get(frame).moves());
            transfer(script.frames().get(frame).transfers());
            if (output.position() > buffer.length) {
                buffer = new byte[2 * output.position()];
            }
            System.arraycopy(output.getBuffer(), 0, buffer, 0, output.position());
            sent += output.position();
        }
    }

    private void move(int[] moves) {
        for (int i = 0; i < moves.length; i += 3) {
            moved.id = moves[i];
            moved.x = (char) moves[i + 1];
            moved.y = (char) moves[i + 2];
            state.x[moved.id] = moved.x;
            state.y[moved.id] = moved.y;
            kryo.writeClassAndObject(output, moved);
        }
    }

    private void transfer(int[] transfers) {
        for (int i = 0; i < transfers.length; i += 3) {
            add(transfers[i], -transfers[i + 2]);
            add(transfers[i + 1], transfers[i + 2]);
        }
    }

    private void add(int stock, int amount) {
        state.stocks[stock] += amount;
        stocked.stock = stock;
        stocked.minerals = state.stocks[stock];
        kryo.writeClassAndObject(output, stocked);
    }

    private void decodeInto(Truth replica) {
        Input input = new Input(buffer, 0, output.position());
        while (!input.end()) {
            Object message = kryo.readClassAndObject(input);
            if (message instanceof Moved move) {
                replica.x[move.id] = move.x;
                replica.y[move.id] = move.y;
            } else if (message instanceof Stocked change) {
                replica.stocks[change.stock] = change.minerals;
            }
        }
    }
}
