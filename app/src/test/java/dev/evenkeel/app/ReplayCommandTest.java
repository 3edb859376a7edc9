package dev.evenkeel.app;

import static dev.evenkeel.app.Invocation.scenario;
import static org.assertj.core.api.Assertions.assertThat;

import dev.evenkeel.app.scenario.Scenarios;
import dev.evenkeel.testkit.Harness;
import dev.evenkeel.world.Room;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReplayCommandTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"one-miner", "belt", "pond", "fireworks"})
    void aRecordingNeedsNoOtherFileToReachTheHashOfItsRun(String name) throws IOException {
        Path copy = Files.copy(scenario(name), folder.resolve("copy.yaml"));
        String hash = record(copy, "--fps=47", "--threads=2");
        Files.delete(copy);

        Invocation replay = Invocation.of("replay", file());

        assertThat(replay.exitCode()).as(replay.err()).isZero();
        assertThat(replay.out()).contains(hash, "Every hash is the same");
    }

    @Test
    void aRecordingThatWasCutShortSaysSo() throws IOException {
        record(scenario("one-miner"));
        byte[] whole = Files.readAllBytes(file());
        Files.write(file(), Arrays.copyOf(whole, whole.length - 100));

        Invocation replay = Invocation.of("replay", file());

        assertThat(replay.exitCode()).isZero();
        assertThat(replay.out()).contains("0 to 118", "cut short");
    }

    @ParameterizedTest
    @CsvSource({"1, is 10.", "60, is one of 1 to 60."})
    void aChangeThatNoInputMadeIsFoundAtItsTick(int hashPeriod, String place) {
        try (RecordingFile recording = new RecordingFile(file(), scenario("one-miner"));
                Room room = recording
                        .record(Scenarios.load(scenario("one-miner")).room(), hashPeriod)
                        .build()) {
            Harness harness = new Harness(room);
            harness.ticks(9);
            room.world().random();
            harness.ticks(100);
        }

        Invocation replay = Invocation.of("replay", file());

        assertThat(replay.exitCode()).isEqualTo(1);
        assertThat(replay.out()).contains("The first tick that differs " + place);
    }

    @Test
    void whatCannotBeReplayedIsRefusedByName() throws IOException {
        assertThat(Invocation.of("replay", file()).refusal()).contains(file().toString(), "no such file");
        assertThat(Invocation.of("replay", scenario("belt")).refusal()).contains("belt.yaml", "not a recording");

        record(scenario("one-miner"));
        byte[] bytes = Files.readAllBytes(file());
        bytes[bytes.length - 500]++;
        Files.write(file(), bytes);

        assertThat(Invocation.of("replay", file()).refusal()).contains(file().toString(), "damaged");
    }

    @Test
    void aRecordingReplacesNoFile() throws IOException {
        Files.writeString(file(), "Precious");

        assertThat(Invocation.of("run", scenario("belt"), "--seconds=1", "--record", file())
                        .refusal())
                .contains("exists already");
        assertThat(file()).hasContent("Precious");
    }

    private String record(Path scenario, String... options) {
        return Invocation.of(Stream.concat(
                                Stream.of("run", scenario, "--seconds=2", "--json", "--record", file()),
                                Stream.of(options))
                        .toArray())
                .json()
                .get("state_hash")
                .asString();
    }

    private Path file() {
        return folder.resolve("game.recording");
    }
}
