package dev.evenkeel.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenkeel.app.scenario.BadInput;
import dev.evenkeel.app.scenario.Scenario;
import dev.evenkeel.app.scenario.Scenarios;
import dev.evenkeel.world.Replay;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "replay", description = "Runs a recording again, and checks that it reaches the same hashes.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ReplayCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = "A file that --record wrote.")
    Path file;

    @Override
    public Integer call() {
        PrintWriter err = spec.commandLine().getErr();
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
            Replay replay = Replay.open(in);
            Scenario scenario = Scenarios.load(
                    file + " (its scenario)",
                    new ByteArrayInputStream(replay.note().getBytes(UTF_8)));
            Replay.Verdict verdict = replay.run(scenario.room().onFailure(thrown -> err.println(thrown.getMessage())));
            spec.commandLine().getOut().println(describe(replay, verdict));
            return verdict == Replay.Verdict.DIFFERS ? ExitCode.SOFTWARE : ExitCode.OK;
        } catch (NoSuchFileException missing) {
            throw new BadInput(file + ": there is no such file.", missing);
        } catch (AccessDeniedException denied) {
            throw new BadInput(file + ": there is no permission to read the file.", denied);
        } catch (IOException unfit) {
            throw new BadInput(file + ": cannot replay the file: " + unfit.getMessage() + ".", unfit);
        }
    }

    private static String describe(Replay replay, Replay.Verdict verdict) {
        return String.format(
                Locale.ROOT,
                """
                Ticks       %d to %d
                Inputs      %,d
                State hash  %016x
                Result      %s\
                """,
                replay.startTick(),
                replay.tick(),
                replay.inputs(),
                replay.hash(),
                switch (verdict) {
                    case SAME -> "Every hash is the same.";
                    case CUT_SHORT -> "The recording was cut short. Every hash that it holds is the same.";
                    case DIFFERS -> difference(replay.lastSameTick(), replay.tick());
                });
    }

    private static String difference(long same, long different) {
        if (same < 0) {
            return "The starting state differs once it is restored.";
        }
        return different - same <= 1
                ? "The first tick that differs is " + different + "."
                : "The first tick that differs is one of " + (same + 1) + " to " + different + ".";
    }
}
