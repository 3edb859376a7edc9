package dev.evenkeel.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.evenkeel.FakeClock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimeTest {
    private static final long MILLISECOND = 1_000_000;
    private static final long SECOND = 1_000_000_000;

    private final FakeClock clock = new FakeClock();

    private void runUntil(Loop.Builder builder, long nanos) {
        Loop[] loop = new Loop[1];
        loop[0] = builder.clock(clock)
                .onRender(blend -> {
                    if (clock.now >= nanos) {
                        loop[0].stop();
                    }
                })
                .build();
        loop[0].run();
    }

    /** Frames of any lengths in a range, which add up to a minute. */
    private static long[] aMinuteOfFrames(long seed, long shortest, long longest) {
        Random random = new Random(seed);
        LongStream.Builder frames = LongStream.builder();
        for (long left = 60 * SECOND; left > 0; ) {
            long frame = Math.min(left, random.nextLong(shortest, longest + 1));
            frames.add(frame);
            left -= frame;
        }
        return frames.build().toArray();
    }

    @Test
    void anHourOfWorkingTicksIsEvenlySpaced() {
        List<Long> times = new ArrayList<>();

        runUntil(
                Loop.builder(new FixedStep(20)).onTick(() -> {
                    times.add(clock.now);
                    clock.now += 20 * MILLISECOND;
                }),
                3600 * SECOND);

        assertThat(times)
                .isEqualTo(LongStream.rangeClosed(1, 72_000)
                        .map(n -> n * 50 * MILLISECOND)
                        .boxed()
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void aMinuteOfUnevenFramesIsAMinuteOfTicks(long seed) {
        FixedStep step = new FixedStep(60);

        assertThat(Arrays.stream(aMinuteOfFrames(seed, 0, 80 * MILLISECOND))
                        .map(step::advance)
                        .sum())
                .isEqualTo(3600);
        assertThat(step.blend()).isZero();
    }

    @Test
    void aStallIsMadeUpOnlyInPartAndTheRestIsReported() {
        FixedStep step = new FixedStep(50);

        assertThat(step.advance(10 * SECOND)).isEqualTo(5);
        assertThat(step.droppedNanos()).isEqualTo(9900 * MILLISECOND);
        assertThat(step.advance(10 * MILLISECOND)).isZero();
        assertThat(step.blend()).isEqualTo(0.5);
        assertThat(step.advance(Long.MAX_VALUE / 2)).isEqualTo(5);
        assertThat(FixedStep.builder(50).maxCatchUp(8).build().advance(10 * SECOND))
                .isEqualTo(8);
    }

    @Test
    void theCapScalesWithTheSpeed() {
        FixedStep step = new FixedStep(60);
        step.setSpeed(3);

        assertThat(IntStream.range(0, 30).map(frame -> step.advance(SECOND / 30 + 1)))
                .containsOnly(6);
        assertThat(step.droppedNanos()).isZero();
    }

    @Test
    void aPauseBanksNothingAndASingleStepIsOneTick() {
        FixedStep step = new FixedStep(10);
        step.pause();
        assertThat(step.advance(SECOND)).isZero();

        step.singleStep();
        assertThat(List.of(step.advance(SECOND), step.advance(SECOND))).containsExactly(1, 0);

        step.resume();
        assertThat(step.advance(100 * MILLISECOND)).isEqualTo(1);
        assertThat(step.droppedNanos()).isZero();
    }

    @Test
    void underLastingOverloadTheGameSlowsDownAndInputStillRuns() {
        FixedStep step = new FixedStep(60);
        List<Long> inputs = new ArrayList<>();

        runUntil(
                Loop.builder(step).onInput(() -> inputs.add(clock.now)).onTick(() -> clock.now += 50 * MILLISECOND),
                60 * SECOND);

        assertThat(IntStream.range(1, inputs.size()))
                .allMatch(i -> inputs.get(i) - inputs.get(i - 1) <= 250 * MILLISECOND);
        assertThat(inputs).hasSizeGreaterThanOrEqualTo(240);
        assertThat(step.droppedNanos()).isBetween(39 * SECOND, 40 * SECOND);
    }

    @Test
    void theFrameLimiterSleepsOnceAFrameRatherThanSpinning() {
        runUntil(Loop.builder(new FixedStep(20)).frameLimit(60), SECOND);

        assertThat(clock.sleeps).isEqualTo(60);
        assertThat(clock.readings).isLessThan(4 * 60);
    }

    @Test
    void badArgumentsAreRefusedByName() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Loop.builder(new FixedStep(60)).frameLimit(10))
                .withMessage("frameLimit must be at least 12, but was 10");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new FixedStep(60).advance(-1))
                .withMessageContaining("frameNanos");
        assertThatIllegalArgumentException().isThrownBy(() -> new FixedStep(0)).withMessageContaining("tickRate");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new FixedStep(1).setSpeed(Double.NaN))
                .withMessageContaining("speed");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Burst.perSecond(1).timesASecond(0))
                .withMessageContaining("timesASecond");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Burst.perSecond(-1))
                .withMessageContaining("perSecond");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Burst.perSecond(1).timesASecond(1).advance(-1))
                .withMessageContaining("frameNanos");
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void aStandaloneBurstIsExactAtAnyFrameRate(long seed) {
        Burst mining = Burst.perSecond(40).timesASecond(4);

        assertThat(Arrays.stream(aMinuteOfFrames(seed, SECOND / 700, SECOND / 15))
                        .map(mining::advance)
                        .filter(ore -> ore > 0))
                .hasSize(240)
                .containsOnly(10L);
    }

    @Test
    void aStandaloneBurstPaysEachStretchAtItsOwnRateEvenAcrossLongFrames() {
        Burst mining = Burst.perSecond(7).timesASecond(3);
        long ore = mining.advance(10_100 * MILLISECOND);
        mining.setRate(Burst.MAX_RATE);
        ore += mining.advance(3600 * SECOND);
        mining.setRate(7);
        ore += mining.advance(900 * MILLISECOND);

        assertThat(ore).isEqualTo(11 * 7 + 3600 * Burst.MAX_RATE);
    }
}
