package dev.evenkeel.turns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenkeel.FakeClock;
import dev.evenkeel.time.Burst;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SchedulerTest {
    private Scheduler scheduler = new Scheduler();
    private final List<Long> ticksRun = new ArrayList<>();
    private final Turn noteTick = elapsedTicks -> ticksRun.add(scheduler.currentTick());

    private void run(int ticks) {
        for (int tick = 0; tick < ticks; tick++) {
            scheduler.tick();
        }
    }

    private static long allocatedBytes() {
        return ((com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean()).getCurrentThreadAllocatedBytes();
    }

    @Test
    void aTaskCanCancelItselfAndALaterOneAndAddAThird() {
        List<String> ran = new ArrayList<>();
        Task[] tasks = new Task[2];
        tasks[0] = scheduler.every(1, elapsedTicks -> {
            ran.add("first");
            tasks[0].cancel();
            tasks[1].cancel();
            scheduler.every(2, ticks -> ran.add("third"));
        });
        tasks[1] = scheduler.every(1, elapsedTicks -> ran.add("canceled"));
        scheduler.every(1, elapsedTicks -> ran.add("other"));

        run(1);
        assertThat(ran).containsExactly("first", "other");
        tasks[1].cancel();
        run(2);

        assertThat(ran).containsExactlyInAnyOrder("first", "other", "other", "other", "third");
    }

    @Test
    void aFailureReachesTheCallerAfterTheRestHaveRun() {
        scheduler.every(1, elapsedTicks -> Integer.parseInt("oops"));
        scheduler.every(1, noteTick);

        assertThatThrownBy(scheduler::tick).isInstanceOf(NumberFormatException.class);
        assertThat(ticksRun).containsExactly(1L);
    }

    @Test
    void aHandlerTakesFailuresInPlaceOfTheCaller() {
        List<RuntimeException> failures = new ArrayList<>();
        scheduler = Scheduler.builder().onFailure(failures::add).build();
        scheduler.every(1, elapsedTicks -> scheduler.tick());
        scheduler.submit(() -> Integer.parseInt("oops") > 0);

        run(2);

        assertThat(failures)
                .hasExactlyElementsOfTypes(
                        IllegalStateException.class, NumberFormatException.class, IllegalStateException.class);
    }

    @Test
    void statisticsCountTurnsCostAndSampledTimeByName() {
        FakeClock clock = new FakeClock();
        scheduler = Scheduler.builder().clock(clock).build();
        scheduler.every(300).cost(7).named("plan").start(elapsedTicks -> clock.now += 500);

        run(3000);

        assertThat(scheduler.statistics().get("plan"))
                .extracting(TaskStatistics::turns, TaskStatistics::cost, TaskStatistics::meanNanos)
                .containsExactly(10L, 70L, 500.0);
    }

    @Test
    void theComingLoadAndNextTurnsAreWhatThenHappens() {
        Task task = scheduler.every(4).cost(5).start(noteTick);
        scheduler.every(1, elapsedTicks -> {});
        long next = task.nextTurn();
        long[] load = scheduler.comingLoad(4);

        run(4);

        assertThat(ticksRun).containsExactly(next);
        assertThat(load).containsExactlyInAnyOrder(1, 1, 1, 6);
        assertThat(load[(int) next - 1]).isEqualTo(6);
    }

    @Test
    void aPeriodThatFlipsOnEveryTickNeitherStarvesNorHurries() {
        IntStream.range(0, 17).forEach(n -> scheduler.every(5 + n % 2).cost(n).start(elapsedTicks -> {}));
        List<Integer> gaps = new ArrayList<>();
        Task task = scheduler.every(5, gaps::add);

        for (int tick = 0; tick < 600; tick++) {
            task.setPeriod(5 + tick % 2);
            scheduler.tick();
        }

        assertThat(gaps).hasSizeBetween(100, 125).allMatch(gap -> gap <= 6);
    }

    @Test
    void aCrowdWhosePeriodShortensAtOnceDoesNotRunAtOnce() {
        List<Task> tasks =
                Stream.generate(() -> scheduler.every(60, noteTick)).limit(600).toList();
        run(60);

        tasks.forEach(task -> task.setPeriod(6));

        assertThat(Arrays.stream(scheduler.comingLoad(6)).max().orElseThrow()).isLessThanOrEqualTo(110);
    }

    @ParameterizedTest
    @ValueSource(longs = {1L << 31, 1L << 32})
    void nothingChangesWhenTheTickCountPassesAPowerOfTwo(long wrap) {
        scheduler = Scheduler.builder().startTick(wrap - 35).build();
        List<Integer> gaps = new ArrayList<>();
        IntStream.range(0, 7).forEach(n -> scheduler.every(7, gaps::add));

        run(70);

        assertThat(gaps).hasSize(70);
        assertThat(gaps.subList(7, 70)).containsOnly(7);
        assertThat(scheduler.comingLoad(14)).containsOnly(1);
    }

    @Test
    void memoryFollowsTheTasksAndNotThePeriod() {
        scheduler.every(2, elapsedTicks -> {}).cancel();
        long before = allocatedBytes();
        for (int n = 0; n < 100; n++) {
            scheduler.every(1_000_000, noteTick);
        }
        scheduler.every(Integer.MAX_VALUE, elapsedTicks -> {});
        assertThat(allocatedBytes() - before).isLessThan(200_000);

        run(1_000_000);

        assertThat(ticksRun).hasSize(100).doesNotHaveDuplicates();
    }

    @Test
    void aSettledTickMakesNoGarbage() {
        IntStream.range(0, 1000).forEach(n -> scheduler.every(1 + n % 6, elapsedTicks -> {}));
        run(2000);

        long before = allocatedBytes();
        run(10_000);

        assertThat(allocatedBytes() - before).isLessThan(10_000);
    }

    @Test
    void aTieredTaskDoesNotFlapOnABoundary() {
        double[] distance = {99};
        Task task = scheduler
                .every(2)
                .startTiered(Tiers.builder().upTo(100, 2).upTo(400, 6).beyond(30), () -> distance[0], noteTick);
        List<Integer> periods = new ArrayList<>();

        for (double next : new double[] {101, 99, 109, 111, 101, 1000, 401, 100}) {
            distance[0] = next;
            run(30);
            periods.add(task.period());
        }

        assertThat(periods).containsExactly(2, 2, 2, 6, 6, 30, 30, 2);
    }

    @Test
    void fourHundredJobsShareEachTicksBudgetAndEndOnTheSameTicksEveryTime() {
        assertThat(runJobs()).hasSize(400).isEqualTo(runJobs());
    }

    private List<Long> runJobs() {
        scheduler = Scheduler.builder().jobBudget(250).build();
        List<Long> endings = new ArrayList<>();
        int[] units = {0};
        for (int n = 0; n < 400; n++) {
            int[] left = {1 + n * 37 % 90};
            scheduler.submit(() -> {
                units[0]++;
                return --left[0] == 0 && endings.add(scheduler.currentTick());
            });
        }
        while (scheduler.jobCount() > 0) {
            units[0] = 0;
            scheduler.tick();
            assertThat(units[0]).isBetween(scheduler.jobCount() > 0 ? 250 : 1, 250);
        }
        return endings;
    }

    @Test
    void whatATimeBudgetDefersGoesFirstAndNoneStarves() {
        FakeClock clock = new FakeClock();
        scheduler = Scheduler.builder()
                .clock(clock)
                .timeBudget(Duration.ofNanos(30))
                .build();
        List<Integer> order = new ArrayList<>();
        IntStream.range(0, 10)
                .forEach(n -> scheduler.every(1).named("slow").start(elapsedTicks -> {
                    order.add(n);
                    clock.now += 10;
                }));

        run(3);
        assertThat(order).containsExactly(0, 1, 2, 3, 4, 5, 6, 7, 8);
        run(997);

        assertThat(order).hasSize(3000);
        assertThat(IntStream.range(0, 10)).allMatch(n -> Collections.frequency(order, n) >= 250);
        assertThat(scheduler.statistics().get("slow").lateTurns()).isGreaterThan(2900);
        assertThat(scheduler.statistics().get("slow").maxLateTicks()).isEqualTo(3);
    }

    @Test
    void badArgumentsAreRefusedAtTheCallByName() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> scheduler.every(0))
                .withMessageContaining("period");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> scheduler.every(1, noteTick).setPeriod(-3))
                .withMessageContaining("period");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> scheduler.every(1).cost(-1))
                .withMessageContaining("cost");
        assertThatNullPointerException()
                .isThrownBy(() -> scheduler.every(1, null))
                .withMessage("task");
        assertThatIllegalStateException()
                .isThrownBy(() -> scheduler.burst(Burst.perSecond(1).timesASecond(1)))
                .withMessageContaining("tickRate");
    }
}
