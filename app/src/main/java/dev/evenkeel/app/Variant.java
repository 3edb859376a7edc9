package dev.evenkeel.app;

import dev.evenkeel.app.scenario.Scenario;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * One way to run a game, and a row of {@code compare}.
 *
 * @param coalesces whether changes go in batches at the scenario's send rate. If not, each write counts as a packet.
 */
record Variant(String name, Scenario scenario, int tickRate, boolean coalesces) {
    /** What a variant costs. Rates are for a simulated second, and traffic is that of one client. */
    record Cost(
            String name,
            double ticksPerSecond,
            double thinksPerSecond,
            double peakToMean,
            double busyMillisPerSecond,
            double p99TickMicros,
            double writesPerSecond,
            double updatesPerSecond,
            double packetsPerSecond) {}

    /** The naive game, then each remedy alone, then the scenario as it is written. */
    static List<Variant> of(Scenario scenario, int fps) {
        Scenario naive = scenario.naive();
        int cappedRate = Math.min(fps, scenario.stage().tickRate());
        List<Variant> variants = new ArrayList<>();
        variants.add(new Variant("naive", naive, fps, false));
        variants.add(new Variant("capped rate", naive, cappedRate, false));
        scenario.remedies().forEach(remedy -> variants.add(new Variant(remedy.name(), remedy.scenario(), fps, false)));
        variants.add(new Variant("coalescing", naive, fps, true));
        variants.add(new Variant("all together", scenario, scenario.stage().tickRate(), true));
        return variants;
    }

    Cost measure(Duration length, int fps) {
        int sendRate = coalesces ? scenario.stage().sendRate() : tickRate;
        Outcome run = new Simulation(length, fps, 1)
                .run(scenario, scenario.room().tickRate(tickRate).sendRate(sendRate));
        double seconds = length.toNanos() / 1e9;
        return new Cost(
                name,
                run.ticks() / seconds,
                run.thinks().total() / seconds,
                run.thinks().peakToMean(),
                run.tickMicros().total() / 1000 / seconds,
                run.tickMicros().p99(),
                run.writes() / seconds,
                (coalesces ? run.updatesSent() : run.writes()) / seconds,
                (coalesces ? run.framesSent() : run.writes()) / seconds);
    }
}
