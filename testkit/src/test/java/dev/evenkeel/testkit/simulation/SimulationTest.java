package dev.evenkeel.testkit.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenkeel.world.RoomStatistics;
import org.junit.jupiter.api.Test;

/** Runs {@code -Dseeds=N} simulations of 2,500 ticks each, from {@code -Dseed=S}. */
class SimulationTest {
    private static final int TICKS = 2500;

    @Test
    void everyFrameKeepsTheSevenPromises() {
        long first = Long.getLong("seed", 1);
        long seeds = Long.getLong("seeds", System.getProperty("seed") == null ? 12 : 1);
        long checked = 0;
        long shared = 0;
        for (long seed = first; seed < first + seeds; seed++) {
            Simulation simulation = new Simulation(seed);
            try {
                simulation.run(TICKS);
            } catch (AssertionError | RuntimeException failure) {
                throw new AssertionError("Replay with -Dseed=" + seed + ": " + failure.getMessage(), failure);
            }
            RoomStatistics statistics = simulation.harness.room().statistics();
            checked += simulation.framesChecked;
            shared += statistics.framesSent() - statistics.framesBuilt();
        }
        System.out.printf("%,d ticks; %,d frames checked, about %,d of them shared%n", seeds * TICKS, checked, shared);
        assertThat(checked).isGreaterThan(seeds * TICKS / 2);
    }
}
