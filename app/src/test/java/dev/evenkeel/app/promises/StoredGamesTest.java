package dev.evenkeel.app.promises;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenkeel.app.scenario.Scenario;
import dev.evenkeel.app.scenario.Scenarios;
import dev.evenkeel.world.Room;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

/** Scenario files of version 1, and what {@code serve --data} saved of them, still open in the shipped games. */
class StoredGamesTest {
    private static final Path SAMPLES = Path.of("src/test/resources/version-1");

    @ParameterizedTest
    @ValueSource(strings = {"creatures", "skirmish"})
    void aSaveOpensAsItStoodAndPlaysOn(String name) throws IOException {
        Scenario scenario = Scenarios.load(SAMPLES.resolve(name + ".yaml"));
        try (Room room = scenario.room().restore(stateIn(SAMPLES.resolve(name + ".save")))) {
            String report = JsonMapper.shared().writeValueAsString(scenario.report(room.world()));
            assertThat(JsonMapper.shared().readTree(report).properties())
                    .containsAll(JsonMapper.shared()
                            .readTree(SAMPLES.resolve(name + ".json"))
                            .properties());

            long saved = room.world().tick();
            for (int tick = 0; tick < 300; tick++) {
                room.tick();
            }
            assertThat(room.world().tick()).isEqualTo(saved + 300);
        }
    }

    private static byte[] stateIn(Path save) throws IOException {
        try (DataInputStream in = new DataInputStream(Files.newInputStream(save))) {
            in.skipNBytes(8);
            in.readUTF();
            in.readUTF();
            in.readBoolean();
            byte[] rest = in.readAllBytes();
            return Arrays.copyOf(rest, rest.length - Integer.BYTES);
        }
    }
}
