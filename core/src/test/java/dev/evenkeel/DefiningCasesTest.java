package dev.evenkeel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenkeel.outbox.Outbox;
import dev.evenkeel.time.Burst;
import dev.evenkeel.turns.Placement;
import dev.evenkeel.turns.Scheduler;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The three cases that say what the product is for. */
class DefiningCasesTest {
    @Test
    void roundRobinTasksTakeTurns() {
        Scheduler scheduler =
                Scheduler.builder().placement(Placement.ROUND_ROBIN).build();
        int[][] runs = new int[3][3];
        for (int period = 1; period <= 3; period++) {
            for (int n = 0; n < 3; n++) {
                int[] counters = runs[period - 1];
                int counter = n;
                scheduler.every(period, elapsedTicks -> counters[counter]++);
            }
        }
        int[][][] expected = {
            {{1, 1, 1}, {0, 1, 0}, {0, 0, 1}},
            {{2, 2, 2}, {1, 1, 1}, {0, 1, 1}},
            {{3, 3, 3}, {1, 2, 1}, {1, 1, 1}},
            {{4, 4, 4}, {2, 2, 2}, {1, 1, 2}},
            {{5, 5, 5}, {2, 3, 2}, {1, 2, 2}}
        };
        for (int[][] afterTick : expected) {
            scheduler.tick();
            assertThat(runs).isDeepEqualTo(afterTick);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {500, 600, 700})
    void oneMinerMakesEightUpdatesASecondForTheSameOre(int fps) {
        assertThat(mineForAMinute(Burst.perSecond(1000).timesASecond(10_000), fps))
                .isEqualTo(new Mined(60_000, 2 * fps));
        assertThat(mineForAMinute(Burst.perSecond(1000).timesASecond(4), fps)).isEqualTo(new Mined(60_000, 8));
    }

    @Test
    void twoMinersInOneFrameSendOnlyTheNewestValues() {
        Outbox<String, String> outbox = new Outbox<>();
        outbox.put("asteroid 1", "asteroid 1 = 250");
        outbox.put("player 1", "player 1 = 110");
        outbox.put("asteroid 1", "asteroid 1 = 240");
        outbox.put("player 1", "player 1 = 120");

        List<String> sent = new ArrayList<>();
        outbox.flush(sent::add);

        assertThat(sent).containsExactly("asteroid 1 = 240", "player 1 = 120");
    }

    private record Mined(long ore, int updatesASecond) {}

    private static Mined mineForAMinute(Burst mining, int fps) {
        long ore = 0;
        int updates = 0;
        for (long frame = 1; frame <= 60L * fps; frame++) {
            long amount = mining.advance(frame * 1_000_000_000 / fps - (frame - 1) * 1_000_000_000 / fps);
            ore += amount;
            updates += amount > 0 ? 2 : 0;
        }
        return new Mined(ore, updates / 60);
    }
}
