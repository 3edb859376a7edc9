package dev.evenkeel.app;

import static dev.evenkeel.app.Invocation.scenario;
import static org.assertj.core.api.Assertions.assertThat;

import dev.evenkeel.app.scenario.Scenarios;
import dev.evenkeel.world.Room;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class RunCommandTest {
    @ParameterizedTest
    @ValueSource(ints = {7, 30, 60, 500, 700})
    void oneMinerSendsEightUpdatesASecondAndMinesTheSameAtAnyFrameRate(int fps) {
        JsonNode run = run("one-miner", 60, "--fps=" + fps);

        assertThat(run.get("ticks").asLong()).isEqualTo(3600);
        assertThat(run.get("entities").asLong()).isEqualTo(3);
        assertThat(run.get("writes").asLong()).isEqualTo(480);
        assertThat(run.get("updates_sent").asLong()).isEqualTo(480);
        assertThat(run.get("replicas_equal").asBoolean()).isTrue();
        assertThat(run.get("thinks")).hasToString("{\"total\":0,\"peak_to_mean\":1.0}");
        assertThat(run.get("game")).hasToString("{\"minerals\":{\"red\":60100},\"minerals_left\":40000}");
        assertThat(run.get("state_hash"))
                .isEqualTo(run("one-miner", 60, "--clients=0").get("state_hash"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"belt", "pond"})
    void replicasEndEqualAndNeitherClientsNorThreadsChangeTheRun(String name) {
        JsonNode alone = run(name, 3, "--clients=1");

        for (JsonNode other : List.of(run(name, 3, "--clients=3"), run(name, 3, "--threads=2"))) {
            assertThat(other.get("replicas_equal").asBoolean()).isTrue();
            assertThat(other.get("state_hash")).isEqualTo(alone.get("state_hash"));
            assertThat(other.get("updates_sent")).isEqualTo(alone.get("updates_sent"));
        }
        assertThat(run(name, 2, "--clients=1").get("state_hash")).isNotEqualTo(alone.get("state_hash"));
    }

    @Test
    void theBeltRestoredAtARandomTickHasTheSameHashesForAThousandMore() throws IOException {
        Room.Builder rooms = Scenarios.load(scenario("belt")).room();
        Room original = rooms.build();
        for (int ticks = 1 + new Random(7).nextInt(300); ticks > 0; ticks--) {
            original.tick();
        }
        Room copy = rooms.restore(original.toBytes());

        for (int tick = 0; tick < 1000; tick++) {
            original.tick();
            copy.tick();
            assertThat(copy.world().hash()).isEqualTo(original.world().hash());
        }
    }

    @Test
    void aRunThatEndsBetweenSendsAndWithinARenderFrameStillEndsEqual() {
        JsonNode run = run("belt", 1.02, "--fps=1");

        assertThat(run.get("ticks").asLong()).isEqualTo(61);
        assertThat(run.get("replicas_equal").asBoolean()).isTrue();
    }

    @Test
    void withoutJsonItPrintsRatesForPeople() {
        assertThat(Invocation.of("run", scenario("one-miner"), "--seconds=60").out())
                .contains("Updates sent    480 (8.0 a second)");
    }

    private static JsonNode run(String name, double seconds, String option) {
        return Invocation.of("run", scenario(name), "--seconds", seconds, option, "--json")
                .json();
    }
}
