package dev.evenkeel.app;

import static dev.evenkeel.app.Invocation.scenario;
import static org.assertj.core.api.Assertions.assertThat;

import dev.evenkeel.app.scenario.Scenario;
import dev.evenkeel.app.scenario.Scenarios;
import dev.evenkeel.world.Room;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class ShippedScenariosTest {
    @ParameterizedTest
    @CsvSource({"flock, 5, 1205, 1300", "meadow, 10, 500, 2000", "fireworks, 30, 300, 3000", "herd, 0.2, 100000, 100100"
    })
    void eachRunsAndEndsWithEqualReplicas(String name, double seconds, int fewest, int most) {
        JsonNode run = Invocation.of("run", scenario(name), "--seconds", seconds, "--json")
                .json();

        assertThat(run.get("replicas_equal").asBoolean()).isTrue();
        assertThat(run.get("entities").asInt()).isBetween(fewest, most);
    }

    @Test
    void haresAndFoxesKeepEachOtherInBalanceForTenMinutes() {
        Scenario meadow = Scenarios.load(scenario("meadow"));
        try (Room room = meadow.room().build()) {
            for (int second = 0; second < 600; second++) {
                for (int tick = 0; tick < meadow.stage().tickRate(); tick++) {
                    room.tick();
                }
                JsonNode census = JsonMapper.shared().valueToTree(meadow.report(room.world()));
                assertThat(census.at("/species/hare/count").asInt()).isBetween(200, 2000);
                assertThat(census.at("/species/fox/count").asInt()).isBetween(20, 400);
            }
        }
    }
}
