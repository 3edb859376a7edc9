package dev.evenkeel.turns;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenkeel.time.Burst;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BurstTaskTest {
    private final List<Long> amounts = new ArrayList<>();
    private Scheduler scheduler;

    private BurstTask.Builder bursts(int tickRate, long perSecond) {
        scheduler = Scheduler.builder().tickRate(tickRate).build();
        return scheduler.burst(Burst.perSecond(perSecond).timesASecond(4));
    }

    /** The number of bursts on each tick. */
    private List<Integer> run(int ticks) {
        List<Integer> counts = new ArrayList<>();
        for (int tick = 0; tick < ticks; tick++) {
            int before = amounts.size();
            scheduler.tick();
            counts.add(amounts.size() - before);
        }
        return counts;
    }

    private long total() {
        return amounts.stream().mapToLong(amount -> amount).sum();
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 20, 30, 60})
    void sevenASecondIs420AMinute(int tickRate) {
        bursts(tickRate, 7).start(amounts::add);

        run(60 * tickRate);

        assertThat(total()).isEqualTo(420);
    }

    @Test
    void aPeriodThatIsNotWholeStillGives240BurstsAMinute() {
        bursts(30, 30).start(amounts::add);

        run(1800);

        assertThat(amounts).hasSize(240).containsOnly(7L, 8L);
    }

    @ParameterizedTest
    @ValueSource(ints = {30, 60})
    void aThousandMinersThatStartTogetherAreSpread(int tickRate) {
        BurstTask.Builder mining = bursts(tickRate, 600);
        IntStream.range(0, 1000).forEach(n -> mining.start(amounts::add));

        assertThat(run(2 * tickRate)).allMatch(count -> Math.abs(count - 4000.0 / tickRate) < 2);
    }

    @Test
    void minersOfOneAsteroidShareAPhaseAndTheAsteroidsAreSpread() {
        BurstTask.Builder mining = bursts(60, 600);
        Map<Integer, Set<Long>> ticksByAsteroid = new HashMap<>();
        for (int n = 0; n < 75; n++) {
            int asteroid = n % 15;
            mining.start(amount -> {
                        amounts.add(amount);
                        ticksByAsteroid
                                .computeIfAbsent(asteroid, key -> new HashSet<>())
                                .add(scheduler.currentTick());
                    })
                    .sharePhase(asteroid);
        }

        assertThat(run(60)).containsOnly(5);
        assertThat(ticksByAsteroid.values()).allMatch(ticks -> ticks.size() == 4);
    }

    @Test
    void aPausedBurstBanksNothingAndANewRateCountsFromItsTick() {
        BurstTask task = bursts(60, 60).start(amounts::add);
        run(20);
        task.sleep();
        assertThat(run(600)).containsOnly(0);
        task.wake();
        run(7);
        task.setRate(600);
        run(3);
        task.setRate(0);
        run(30);

        assertThat(total()).isEqualTo(20 + 7 + 30);
    }
}
