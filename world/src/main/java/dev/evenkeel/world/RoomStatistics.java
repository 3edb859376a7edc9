package dev.evenkeel.world;

import dev.evenkeel.protocol.Field;
import dev.evenkeel.world.internal.frames.Traffic;
import dev.evenkeel.world.internal.state.Table;
import java.util.Arrays;
import java.util.List;

/** What a room has done since it was built. A live view, to be read on its thread. It is no part of the world's state. */
public final class RoomStatistics {
    long lastTickNanos;
    long totalTickNanos;
    long lastTickTurns;

    private final World world;
    private final Traffic traffic;

    RoomStatistics(World world, Traffic traffic) {
        this.world = world;
        this.traffic = traffic;
    }

    /** The real time of the last tick in nanoseconds, its inputs and its send included. */
    public long lastTickNanos() {
        return lastTickNanos;
    }

    /** The real time of all ticks in nanoseconds. */
    public long totalTickNanos() {
        return totalTickNanos;
    }

    /** The turns and bursts taken on the last tick. */
    public long lastTickTurns() {
        return lastTickTurns;
    }

    /** All turns and bursts taken. */
    public long turns() {
        return world.turns.taken;
    }

    /** The summed cost of the turns on each of the coming ticks, as they are placed now. */
    public long[] comingLoad(int ticks) {
        return world.turns.timetable.comingLoad(ticks);
    }

    /** What each rule has cost. */
    public List<RuleStatistics> rules() {
        return world.rules.statistics();
    }

    /** The entities that are alive. */
    public int entities() {
        return Arrays.stream(world.store.tables).mapToInt(Table::count).sum();
    }

    /** Writes to replicated fields, not counting those that filled the world at its start. A move is two. */
    public long writes() {
        return Arrays.stream(world.store.tables)
                .flatMapToLong(table -> Arrays.stream(table.writes))
                .sum();
    }

    /** Changes of a field sent to a client that already held the entity, summed over all clients. */
    public long updatesSent() {
        return traffic.updates;
    }

    /** Frames sent, summed over all clients. */
    public long framesSent() {
        return traffic.frames;
    }

    /** Frame bodies built. Clients that are in step share one, so this can be far below {@link #framesSent}. */
    public long framesBuilt() {
        return traffic.bodies;
    }

    /** Bytes of all messages, summed over all clients, without a transport's own framing. */
    public long bytesSent() {
        return traffic.bytes;
    }

    /** The part of {@link #bytesSent} that carried the values of one field of a kind. */
    public long bytesSent(Field<?> field) {
        return traffic.bytes(field);
    }
}
