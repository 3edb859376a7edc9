package dev.evenkeel.bench;

import static dev.evenkeel.bench.Report.EVENKEEL;

import com.artemis.Aspect;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.badlogic.gdx.ai.sched.LoadBalancingScheduler;
import com.badlogic.gdx.ai.sched.Schedulable;
import dev.evenkeel.turns.Scheduler;
import dev.evenkeel.turns.Turn;
import java.io.IOException;
import net.mostlyoriginal.api.system.core.SpreadProcessingSystem;

/** What a scheduler itself costs, with tasks of period 60 that share one trivial body: a tick, and adding tasks. */
final class Overhead {
    private static final int PERIOD = 60;
    private static final int TASKS = 100_000;
    private static final int ADDED = 10_000;
    private static final int TIMED_PERIODS = 20;

    private Overhead() {}

    static void run(Settings settings, Report report) throws IOException {
        Effort effort = settings.effort();
        report.put(EVENKEEL, Stopwatch.measure(effort, () -> ticking(new OnEvenkeel(), TASKS)));
        report.put(
                EVENKEEL,
                Figure.ADD_MICROS,
                Stopwatch.measure(effort, () -> adding(new OnEvenkeel(), ADDED)).micros());
        if (settings.withPeers()) {
            report.put("gdx-ai", Stopwatch.measure(effort, () -> ticking(new OnGdxAi(false), TASKS)));
            report.put(
                    "gdx-ai",
                    Figure.ADD_MICROS,
                    Stopwatch.measure(effort.forLongPasses(), () -> adding(new OnGdxAi(true), ADDED))
                            .micros());
            report.put("artemis", Stopwatch.measure(effort, () -> ticking(new OnArtemis(), TASKS)));
        }
        report.target(Figure.MICROS, EVENKEEL, "gdx-ai", 1.0 / 30);
        report.target(Figure.MICROS, EVENKEEL, "artemis", 1);
        report.target(Figure.ADD_MICROS, EVENKEEL, "gdx-ai", 1.0 / 100);
        report.target(Figure.GARBAGE_BYTES, 0);
    }

    static Pass ticking(Contender contender, int tasks) {
        contender.add(tasks);
        contender.runPeriods(2);
        return new Pass() {
            @Override
            public int run() {
                contender.runPeriods(TIMED_PERIODS);
                return TIMED_PERIODS * PERIOD;
            }

            @Override
            public void check() {
                contender.expectTurns((long) tasks * TIMED_PERIODS);
            }
        };
    }

    static Pass adding(Contender contender, int tasks) {
        return new Pass() {
            @Override
            public int run() {
                contender.add(tasks);
                return 1;
            }

            @Override
            public void check() {
                contender.runPeriods(1);
                contender.expectTurns(tasks);
            }
        };
    }

    /** A system whose tasks do nothing but count their turns. */
    abstract static class Contender {
        long turns;

        abstract void add(int tasks);

        abstract void tick();

        /** By how many turns the count may be off. */
        int slack() {
            return 0;
        }

        final void runPeriods(int periods) {
            turns = 0;
            for (int i = 0; i < periods * PERIOD; i++) {
                tick();
            }
        }

        final void expectTurns(long expected) {
            if (Math.abs(turns - expected) > slack()) {
                throw new IllegalStateException(turns + " turns ran, where " + expected + " were due");
            }
        }
    }

    static final class OnEvenkeel extends Contender {
        private final Scheduler scheduler = new Scheduler();

        @Override
        void add(int tasks) {
            Turn body = elapsedTicks -> turns++;
            for (int i = 0; i < tasks; i++) {
                scheduler.every(PERIOD, body);
            }
        }

        @Override
        void tick() {
            scheduler.tick();
        }
    }

    static final class OnGdxAi extends Contender {
        private final LoadBalancingScheduler scheduler = new LoadBalancingScheduler(PERIOD);
        private final boolean choosesPhases;

        /** It would take minutes to choose the phases of 100,000 tasks, so it can be given the ones it would choose. */
        OnGdxAi(boolean choosesPhases) {
            this.choosesPhases = choosesPhases;
        }

        @Override
        void add(int tasks) {
            Schedulable body = nanos -> turns++;
            for (int i = 0; i < tasks; i++) {
                if (choosesPhases) {
                    scheduler.addWithAutomaticPhasing(body, PERIOD);
                } else {
                    scheduler.add(body, PERIOD, i % PERIOD);
                }
            }
        }

        @Override
        void tick() {
            scheduler.run(Long.MAX_VALUE);
        }
    }

    static final class OnArtemis extends Contender {
        private final World world =
                new World(new WorldConfiguration().setSystem(new SpreadProcessingSystem(Aspect.all(), 1) {
                    @Override
                    protected void process(int entity) {
                        turns++;
                    }
                }));

        @Override
        void add(int tasks) {
            world.setDelta(1f / PERIOD);
            for (int i = 0; i < tasks; i++) {
                world.create();
            }
        }

        @Override
        void tick() {
            world.process();
        }

        /** It carries a fraction of a turn from tick to tick, in a float. */
        @Override
        int slack() {
            return 1;
        }
    }
}
