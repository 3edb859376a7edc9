package dev.evenkeel.world;

import dev.evenkeel.turns.Placement;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;

/** The bytes of a saved room: a mark, a version, the world and the seats. */
final class SaveFormat {
    private static final int MAGIC = 0x454b5356;
    private static final int VERSION = 1;

    private SaveFormat() {}

    static byte[] write(Room room) {
        return write(room.world(), room.seats::write);
    }

    /** A save with no seats, and so with no resume tokens. */
    static byte[] writeUnseated(World world) {
        return write(world, out -> out.writeInt(0));
    }

    static void read(byte[] bytes, Room room, Placement placement) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
        try {
            if (in.readInt() != MAGIC) {
                throw new IOException("it is not a saved room");
            }
            int version = in.readInt();
            if (version != VERSION) {
                throw new IOException("it has format version " + version + ", and this release reads " + VERSION);
            }
            WorldCodec.read(room.world(), in, placement);
            room.seats.read(in);
        } catch (EOFException cut) {
            throw new IOException("it ends too soon", cut);
        } catch (RuntimeException misfit) {
            throw new IOException("it does not fit this game: " + misfit.getMessage(), misfit);
        }
    }

    private static byte[] write(World world, WorldCodec.Writer seats) {
        return WorldCodec.collect(out -> {
            out.writeInt(MAGIC);
            out.writeInt(VERSION);
            WorldCodec.write(world, out);
            seats.write(out);
        });
    }
}
