package dev.evenkeel.server;

import dev.evenkeel.server.Interval.FieldRate;
import dev.evenkeel.server.Interval.Point;
import dev.evenkeel.server.Interval.RuleRate;
import dev.evenkeel.server.Reading.Count;
import dev.evenkeel.server.Reading.Watcher;
import dev.evenkeel.world.Room;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * What the admin thread knows of one room. It asks for a reading and collects it later, so it never waits for the room,
 * and a room that is stuck holds one question at most.
 */
final class WatchedRoom {
    private static final int POLLS_UNTIL_STUCK = 5;
    private static final int POINTS_KEPT = 120;

    final Room room;

    private final String name;
    private final RoomMeters meters;
    private final Deque<Point> history = new ArrayDeque<>();
    private CompletableFuture<Reading> answer;
    private int unansweredPolls;
    private @Nullable Interval latest;

    record Summary(String name, boolean stuck) {}

    record Detail(
            long tick,
            int tickRate,
            boolean paused,
            int entities,
            int players,
            List<Point> history,
            List<Long> comingLoad,
            List<RuleRate> rules,
            List<FieldRate> fields,
            List<Watcher> clients) {}

    WatchedRoom(String name, Room room, MeterRegistry registry) {
        this.name = name;
        this.room = room;
        meters = new RoomMeters(registry, name);
        answer = ask(0);
    }

    /** Collects the last reading if it has come, and then asks for the next. */
    void poll() {
        if (answer.isDone()) {
            Reading reading = answer.join();
            answer = ask(reading.count(Count.TICKS));
            unansweredPolls = 0;
            keep(reading);
        } else {
            unansweredPolls++;
        }
        meters.setStuck(isStuck());
    }

    boolean isStuck() {
        return unansweredPolls >= POLLS_UNTIL_STUCK;
    }

    Summary summary() {
        return new Summary(name, isStuck());
    }

    /** Gives null until the first reading has come. */
    @Nullable
    Detail detail() {
        if (latest == null) {
            return null;
        }
        Reading now = latest.after();
        return new Detail(
                now.tick(),
                now.tickRate(),
                now.paused(),
                now.entities(),
                now.players(),
                List.copyOf(history),
                now.comingLoad(),
                latest.rules(),
                latest.fields(),
                now.clients());
    }

    void forget() {
        meters.remove();
    }

    private CompletableFuture<Reading> ask(long sinceTicks) {
        return CompletableFuture.supplyAsync(() -> Reading.of(room, sinceTicks), room);
    }

    private void keep(Reading reading) {
        meters.update(reading);
        if (latest == null) {
            latest = new Interval(reading, reading);
            return;
        }
        latest = new Interval(latest.after(), reading);
        history.addLast(latest.point(System.currentTimeMillis()));
        if (history.size() > POINTS_KEPT) {
            history.removeFirst();
        }
    }
}
