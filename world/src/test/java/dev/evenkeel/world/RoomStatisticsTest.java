package dev.evenkeel.world;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenkeel.protocol.Schema;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class RoomStatisticsTest {
    @Test
    void itKeepsTheTimesOfTheLastTenSecondsOfTicksInOrder() {
        Room room = Room.builder(new Schema(), (world, rules) -> {}).tickRate(2).build();
        RoomStatistics statistics = room.statistics();
        long[] times = new long[25];
        for (int i = 0; i < times.length; i++) {
            room.tick();
            times[i] = statistics.lastTickNanos();
        }

        assertThat(statistics.ticks()).isEqualTo(25);
        assertThat(statistics.tickNanosSince(25)).isEmpty();
        assertThat(statistics.tickNanosSince(18)).containsExactly(Arrays.copyOfRange(times, 18, 25));
        assertThat(statistics.tickNanosSince(0)).containsExactly(Arrays.copyOfRange(times, 5, 25));
    }
}
