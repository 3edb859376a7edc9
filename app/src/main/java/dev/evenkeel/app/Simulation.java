package dev.evenkeel.app;

import dev.evenkeel.app.scenario.Scenario;
import dev.evenkeel.app.scenario.Stage;
import dev.evenkeel.client.Client;
import dev.evenkeel.testkit.Harness;
import dev.evenkeel.world.Admission;
import dev.evenkeel.world.Room;
import dev.evenkeel.world.RoomStatistics;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** A run in simulated time: a host that renders {@code fps} frames a second, and real clients on perfect links. */
record Simulation(Duration length, int fps, int clients) {
    private static final long SECOND = 1_000_000_000;

    /** So large that each frame holds all that a client lacks. */
    private static final int BYTE_BUDGET = 1 << 26;

    /** Runs one of the scenario's rooms, which the caller may have given other rates or more threads. */
    Outcome run(Scenario scenario, Room.Builder options) {
        TickLog log = new TickLog(scenario);
        try (Room room = options.maxCatchUp(Stage.MAX_RATE)
                .byteBudget(BYTE_BUDGET)
                .afterTick(log::afterTick)
                .build()) {
            Harness harness = new Harness(room);
            RoomStatistics totals = room.statistics();
            List<Client> replicas = Stream.generate(() ->
                            harness.client().as(Admission.omniscient()).build().client())
                    .limit(clients)
                    .toList();
            harness.settle();
            long joinFrames = totals.framesSent();
            long joinBytes = totals.bytesSent();

            render(harness);
            harness.settle();

            return new Outcome(
                    room.world().tick(),
                    totals.entities(),
                    HexFormat.of().toHexDigits(room.world().hash()),
                    log.thinks(),
                    log.micros(),
                    totals.writes(),
                    forOneClient(totals.updatesSent()),
                    forOneClient(totals.framesSent() - joinFrames),
                    forOneClient(totals.bytesSent() - joinBytes),
                    replicas.stream()
                            .allMatch(replica ->
                                    harness.differences(replica, entity -> true).isEmpty()),
                    scenario.report(room.world()));
        }
    }

    private void render(Harness harness) {
        long end = length.toNanos();
        long now = 0;
        for (long frame = 1; now < end; frame++) {
            long frameEnd = Math.min(end, frame / fps * SECOND + frame % fps * SECOND / fps);
            harness.advance(frameEnd - now);
            now = frameEnd;
        }
    }

    private long forOneClient(long total) {
        return total / Math.max(1, clients);
    }
}
