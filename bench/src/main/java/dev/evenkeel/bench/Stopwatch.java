package dev.evenkeel.bench;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Times passes with JMH. Each source gets a JVM of its own, so that no system shapes another's compiled code. */
final class Stopwatch {
    /** What one tick or frame costs: the median over the measured rounds. */
    record Cost(double micros, double garbageBytes) {}

    private Stopwatch() {}

    static Cost measure(Effort effort, Pass.Source source) throws IOException {
        Path file = Files.createTempFile("evenkeel-bench", ".pass");
        try {
            try (ObjectOutputStream out = new ObjectOutputStream(Files.newOutputStream(file))) {
                out.writeObject(source);
            }
            Collection<IterationResult> rounds = new Runner(options(effort, file))
                    .runSingle()
                    .getAggregatedResult()
                    .getIterationResults();
            return new Cost(
                    median(
                            rounds,
                            round -> round.getPrimaryResult().getScore()
                                    * count(round, "passes")
                                    / count(round, "steps")),
                    median(rounds, round -> count(round, "garbageBytes") / count(round, "steps")));
        } catch (RunnerException failed) {
            throw new IllegalStateException("JMH could not time a pass. " + failed.getMessage(), failed);
        } finally {
            Files.delete(file);
        }
    }

    /** The middle one of an odd number of values. */
    static double median(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return sorted[sorted.length / 2];
    }

    private static double median(Collection<IterationResult> rounds, ToDoubleFunction<IterationResult> figure) {
        return median(rounds.stream().mapToDouble(figure));
    }

    private static double count(IterationResult round, String counter) {
        Result<?> result = requireNonNull(round.getSecondaryResults().get(counter), counter);
        return result.getScore();
    }

    private static Options options(Effort effort, Path source) {
        TimeValue round = TimeValue.milliseconds(effort.roundMillis());
        return new OptionsBuilder()
                .include(PassBenchmark.class.getName())
                .param("sourceFile", source.toString())
                .forks(1)
                .syncIterations(false)
                .warmupIterations(effort.warmUps())
                .warmupTime(round)
                .measurementIterations(effort.rounds())
                .measurementTime(round)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build();
    }
}
