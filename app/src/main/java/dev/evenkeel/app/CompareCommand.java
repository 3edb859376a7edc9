package dev.evenkeel.app;

import dev.evenkeel.app.scenario.Scenarios;
import dev.evenkeel.app.scenario.Stage;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "compare",
        description = "Runs a scenario naively, with each remedy alone, and with all of them.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class CompareCommand implements Runnable {
    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "SCENARIO", description = "A scenario file.")
    Path file;

    @Option(names = "--fps", paramLabel = "F", description = "Render frames a second (default: ${DEFAULT-VALUE}).")
    int fps = 600;

    @Option(
            names = "--seconds",
            paramLabel = "S",
            description = "Simulated seconds for each row (default: ${DEFAULT-VALUE}).")
    double seconds = 2;

    @Option(names = "--json", description = "Prints one JSON object.")
    boolean json;

    record Table(int fps, double seconds, List<Variant.Cost> rows) {}

    @Override
    public void run() {
        Duration length = Options.seconds(seconds);
        Options.between("--fps", fps, 1, Stage.MAX_RATE);
        List<Variant> variants = Variant.of(Scenarios.load(file), fps);

        // Without a rehearsal, the first row would pay for compiling the code that all rows run.
        spec.commandLine().getErr().println("Warming up...");
        variants.forEach(variant -> variant.measure(length.dividedBy(4), fps));
        List<Variant.Cost> rows = new ArrayList<>();
        for (Variant variant : variants) {
            spec.commandLine().getErr().println("Running " + variant.name() + "...");
            rows.add(variant.measure(length, fps));
        }

        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            out.println(Json.of(new Table(fps, seconds, rows)));
        } else {
            print(rows, out);
        }
    }

    private void print(List<Variant.Cost> rows, PrintWriter out) {
        int width = rows.stream().mapToInt(row -> row.name().length()).max().orElseThrow();
        Function<String, String> padded = name -> name + " ".repeat(width - name.length());
        out.printf(Locale.ROOT, "At %,d render frames a second:%n%n", fps);
        out.printf(
                "%s %8s %11s %10s %10s %12s %11s %11s %11s%n",
                padded.apply(""),
                "ticks/s",
                "thinks/s",
                "peak/mean",
                "busy ms/s",
                "p99 tick us",
                "writes/s",
                "updates/s",
                "packets/s");
        for (Variant.Cost row : rows) {
            out.printf(
                    Locale.ROOT,
                    "%s %,8.0f %,11.0f %10.2f %,10.2f %,12.1f %,11.0f %,11.0f %,11.0f%n",
                    padded.apply(row.name()),
                    row.ticksPerSecond(),
                    row.thinksPerSecond(),
                    row.peakToMean(),
                    row.busyMillisPerSecond(),
                    row.p99TickMicros(),
                    row.writesPerSecond(),
                    row.updatesPerSecond(),
                    row.packetsPerSecond());
        }
    }
}
