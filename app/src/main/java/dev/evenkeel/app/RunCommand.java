package dev.evenkeel.app;

import dev.evenkeel.app.scenario.BadInput;
import dev.evenkeel.app.scenario.Scenario;
import dev.evenkeel.app.scenario.Scenarios;
import dev.evenkeel.world.Room;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "run",
        description = "Runs a scenario in simulated time, with real replicas and no sockets.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class RunCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "SCENARIO", description = "A scenario file.")
    Path file;

    @Option(names = "--seconds", paramLabel = "S", required = true, description = "Simulated seconds to run.")
    double seconds;

    @Option(names = "--fps", paramLabel = "F", description = "Render frames a second (default: ${DEFAULT-VALUE}).")
    int fps = 60;

    @Option(names = "--clients", paramLabel = "N", description = "Replicas (default: ${DEFAULT-VALUE}).")
    int clients = 1;

    @Option(names = "--threads", paramLabel = "T", description = "Threads that think (default: ${DEFAULT-VALUE}).")
    int threads = 1;

    @Option(names = "--record", paramLabel = "FILE", description = "Writes a recording, for replay.")
    @Nullable
    Path recording;

    @Option(
            names = "--hash-every",
            paramLabel = "N",
            description = "Ticks between a recording's hashes (default: 1, or a second's worth in a large world).")
    @Nullable
    Integer hashPeriod;

    @Option(names = "--json", description = "Prints one JSON object.")
    boolean json;

    @Override
    public Integer call() {
        Simulation simulation = new Simulation(
                Options.seconds(seconds),
                Options.between("--fps", fps, 1, 1_000_000),
                Options.between("--clients", clients, 0, 10_000));
        ExecutorService pool = Executors.newFixedThreadPool(Options.between("--threads", threads, 1, 256));
        try {
            Scenario scenario = Scenarios.load(file);
            Outcome outcome = run(simulation, scenario, scenario.room().threads(threads, pool));
            spec.commandLine().getOut().println(json ? Json.of(outcome) : describe(outcome));
            return outcome.replicasEqual() ? ExitCode.OK : ExitCode.SOFTWARE;
        } finally {
            pool.shutdown();
        }
    }

    private Outcome run(Simulation simulation, Scenario scenario, Room.Builder options) {
        if (recording == null) {
            if (hashPeriod != null) {
                throw new BadInput("--hash-every needs --record.");
            }
            return simulation.run(scenario, options);
        }
        int period =
                hashPeriod == null ? RecordingFile.FITTED : Options.between("--hash-every", hashPeriod, 1, 1_000_000);
        try (RecordingFile record = new RecordingFile(recording, file)) {
            return simulation.run(scenario, record.record(options, period));
        }
    }

    private String describe(Outcome run) {
        return String.format(
                Locale.ROOT,
                """
                Ticks           %,d
                Entities        %,d
                State hash      %s
                Thinks          %,d (peak to mean %.2f)
                Tick time       median %,.1f us, 99th percentile %,.1f us, longest %,.1f us
                Writes          %,d (%,.1f a second)
                Updates sent    %,d (%,.1f a second) in %,d frames and %,d bytes, to each client
                Replicas equal  %s
                Game            %s\
                """,
                run.ticks(),
                run.entities(),
                run.stateHash(),
                run.thinks().total(),
                run.thinks().peakToMean(),
                run.tickMicros().median(),
                run.tickMicros().p99(),
                run.tickMicros().max(),
                run.writes(),
                run.writes() / seconds,
                run.updatesSent(),
                run.updatesSent() / seconds,
                run.framesSent(),
                run.bytesSent(),
                run.replicasEqual() ? "yes" : "no",
                Json.of(run.game()));
    }
}
