package dev.evenkeel.world;

import dev.evenkeel.core.internal.Timetable;
import dev.evenkeel.turns.Placement;
import dev.evenkeel.world.internal.frames.Region;
import dev.evenkeel.world.internal.state.StoreCodec;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.LongUnaryOperator;

/** Copies a world to bytes and back: its tables, its timetable, its random state and its players. */
final class WorldCodec {
    private WorldCodec() {}

    /** Writes to a stream that cannot fail. */
    interface Writer {
        void write(DataOutput out) throws IOException;
    }

    static byte[] toBytes(World world) {
        return collect(out -> write(world, out));
    }

    static byte[] collect(Writer writer) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            writer.write(new DataOutputStream(bytes));
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return bytes.toByteArray();
    }

    static void write(World world, DataOutput out) throws IOException {
        out.writeInt(world.tickRate());
        out.writeLong(world.seed);
        out.writeLong(world.randomState);
        StoreCodec.write(world.store, out);
        world.turns.timetable.write(out);
        out.writeInt(world.lastPlayerId);
        out.writeInt(world.players.size());
        for (Player player : world.players.values()) {
            Region region = player.view.region;
            out.writeInt(player.id());
            out.writeUTF(player.identity());
            out.writeUTF(player.data());
            out.writeLong(region.entity());
            out.writeDouble(region.x());
            out.writeDouble(region.y());
            out.writeDouble(region.radius());
            out.writeBoolean(player.view.followsCamera);
            out.writeLong(player.entity);
        }
    }

    static void read(World world, DataInput in, Placement placement) throws IOException {
        int tickRate = in.readInt();
        if (tickRate != world.tickRate()) {
            throw new IOException("it ran at " + tickRate + " ticks a second, and this room has " + world.tickRate());
        }
        world.seed = in.readLong();
        world.randomState = in.readLong();
        LongUnaryOperator handles = StoreCodec.read(world.store, in);
        world.turns.timetable = Timetable.read(in, placement);
        world.lastPlayerId = in.readInt();
        for (int left = in.readInt(); left > 0; left--) {
            Player player = new Player(world, in.readInt(), in.readUTF(), in.readUTF(), View.everything());
            Region region =
                    new Region(handles.applyAsLong(in.readLong()), in.readDouble(), in.readDouble(), in.readDouble());
            player.view = new View(region, in.readBoolean());
            player.entity = handles.applyAsLong(in.readLong());
            world.players.put(player.id(), player);
        }
        world.rules.reconnect();
    }
}
