package dev.evenkeel.app;

import dev.evenkeel.app.scenario.Scenario;
import dev.evenkeel.world.Room;
import dev.evenkeel.world.RoomStatistics;
import org.HdrHistogram.Histogram;

/** Notes the time and the thinking of each tick of one room. */
final class TickLog {
    private final Scenario scenario;
    private final Histogram nanos = new Histogram(3);
    private long totalNanos;
    private long thinks;
    private long peakThinks;

    TickLog(Scenario scenario) {
        this.scenario = scenario;
    }

    void afterTick(Room room) {
        RoomStatistics statistics = room.statistics();
        nanos.recordValue(statistics.lastTickNanos());
        totalNanos = statistics.totalTickNanos();
        long thinksBefore = thinks;
        thinks = scenario.thinks(statistics);
        peakThinks = Math.max(peakThinks, thinks - thinksBefore);
    }

    Outcome.Thinks thinks() {
        double peakToMean = thinks == 0 ? 1 : (double) peakThinks * nanos.getTotalCount() / thinks;
        return new Outcome.Thinks(thinks, Math.rint(peakToMean * 1000) / 1000);
    }

    Outcome.TickMicros micros() {
        return new Outcome.TickMicros(
                nanos.getValueAtPercentile(50) / 1e3,
                nanos.getValueAtPercentile(99) / 1e3,
                nanos.getMaxValue() / 1e3,
                totalNanos / 1e3);
    }
}
