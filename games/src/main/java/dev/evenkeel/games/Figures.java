package dev.evenkeel.games;

import dev.evenkeel.world.Room;
import dev.evenkeel.world.RoomStatistics;
import dev.evenkeel.world.Rules;
import dev.evenkeel.world.Seat;

/** A room's running totals, for a page's live charts. They travel outside the world's state. */
public final class Figures {
    private Figures() {}

    /** Answers the request {@code figures} with a JSON object. Rates follow from the difference between two answers. */
    public static void install(Rules rules) {
        rules.onRequest("figures", (room, request) -> toJson(room));
    }

    private static String toJson(Room room) {
        RoomStatistics totals = room.statistics();
        return "{\"tick\":" + room.world().tick()
                + ",\"tick_rate\":" + room.world().tickRate()
                + ",\"total_tick_nanos\":" + totals.totalTickNanos()
                + ",\"last_tick_nanos\":" + totals.lastTickNanos()
                + ",\"turns\":" + totals.turns()
                + ",\"writes\":" + totals.writes()
                + ",\"updates_sent\":" + totals.updatesSent()
                + ",\"bytes_sent\":" + totals.bytesSent()
                + ",\"clients\":"
                + room.seats().stream().filter(Seat::isConnected).count()
                + ",\"entities\":" + totals.entities() + "}";
    }
}
