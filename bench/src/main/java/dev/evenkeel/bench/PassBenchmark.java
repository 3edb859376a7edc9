package dev.evenkeel.bench;

import static java.util.Objects.requireNonNull;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * The {@link Stopwatch}'s side in the JVM that JMH forks. One invocation is a whole pass, which is long enough for
 * fixtures around each. Garbage is counted here because JMH's own profiler would include those fixtures.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class PassBenchmark {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    @Param("")
    public String sourceFile = "";

    private Pass.@Nullable Source source;
    private @Nullable Pass pass;

    /** The totals of one round. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Totals {
        public long passes;
        public long steps;
        public long garbageBytes;
    }

    @Setup(Level.Trial)
    public void load() throws IOException, ClassNotFoundException {
        try (ObjectInputStream in = new ObjectInputStream(Files.newInputStream(Path.of(sourceFile)))) {
            source = (Pass.Source) in.readObject();
        }
    }

    @Setup(Level.Invocation)
    public void prepare() {
        pass = requireNonNull(source).prepare();
    }

    @Benchmark
    public void run(Totals totals) {
        long before = THREADS.getCurrentThreadAllocatedBytes();
        totals.steps += requireNonNull(pass).run();
        totals.garbageBytes += THREADS.getCurrentThreadAllocatedBytes() - before;
        totals.passes++;
    }

    @TearDown(Level.Invocation)
    public void check() {
        requireNonNull(pass).check();
        pass = null;
    }
}
