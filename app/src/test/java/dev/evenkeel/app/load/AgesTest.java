package dev.evenkeel.app.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class AgesTest {
    private static final long MILLI = 1_000_000;

    /** The client's clock, which has nothing to do with the server's. */
    private static final long EPOCH = -987_650 * MILLI;

    private final Ages ages = new Ages();

    @Test
    void promptFramesLeaveStateAsOldAsTheGapBetweenThem() {
        follow(100, 0);

        assertThat(ages.millis(50)).isCloseTo(20, within(0.1));
        assertThat(ages.millis(99)).isCloseTo(40, within(0.1));
    }

    @Test
    void aClientThatLagsAnotherHoldsOlderState() {
        ages.date(0, EPOCH);
        follow(20, 300);

        assertThat(ages.millis(50)).isCloseTo(320, within(1.0));
    }

    @Test
    void aStallCountsForAllOfItsLength() {
        follow(100, 0);
        ages.held(ages.date(5000 * MILLI, EPOCH + 5000 * MILLI), EPOCH + 5000 * MILLI, EPOCH + 6000 * MILLI);

        assertThat(ages.millis(99)).isGreaterThan(900);
    }

    @Test
    void ticksThatTheServerDroppedAreForgotten() {
        ages.date(0, EPOCH);
        follow(20_000, 1000);

        assertThat(ages.millis(99)).isLessThan(50);
        assertThat(ages.millis(100)).isGreaterThan(1000);
    }

    /** Takes frames that were made 50 ms apart, each so late. */
    private void follow(int frames, long lateMillis) {
        for (int frame = 0; frame < frames; frame++) {
            long now = EPOCH + (frame * 50L + lateMillis) * MILLI;
            ages.held(ages.date(frame * 50L * MILLI, now), now, now + 50 * MILLI);
        }
    }
}
