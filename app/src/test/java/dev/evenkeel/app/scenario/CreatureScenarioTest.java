package dev.evenkeel.app.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenkeel.world.Room;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CreatureScenarioTest {
    private static final Path POND = Path.of("../scenarios/pond.yaml");

    private static Scenario load(String text) throws IOException {
        return Scenarios.load("pond.yaml", new ByteArrayInputStream(text.getBytes(UTF_8)));
    }

    private static Room.Builder strict(Scenario scenario) {
        return scenario.room().onFailure(failure -> {
            throw new AssertionError(failure);
        });
    }

    private static void tick(Room room, int ticks) {
        for (int i = 0; i < ticks; i++) {
            room.tick();
        }
    }

    @Test
    void aPondRestoredAtARandomTickGoesOnAlikeForAThousandMore() throws IOException {
        Scenario pond = Scenarios.load(POND);
        Room original = strict(pond).build();
        tick(original, 1 + new Random(7).nextInt(400));
        Room copy = strict(pond).restore(original.toBytes());
        for (int ticks = 0; ticks < 1000; ticks += 20) {
            tick(original, 20);
            tick(copy, 20);
            assertThat(copy.world().hash()).isEqualTo(original.world().hash());
        }
    }

    @Test
    void threeThreadsGiveTheSamePondAsOne() {
        Scenario pond = Scenarios.load(POND);
        ExecutorService threads = Executors.newFixedThreadPool(3);
        try {
            Room one = strict(pond).build();
            Room three = strict(pond).threads(3, threads).build();
            tick(one, 100);
            tick(three, 100);
            assertThat(three.world().hash()).isEqualTo(one.world().hash());
        } finally {
            threads.shutdown();
        }
    }

    @Test
    void theReportCountsWhatWasEatenAndSpawned() throws IOException {
        Scenario scenario = load("""
                game: creatures
                tick_rate: 10
                map: {width: 100, height: 100}
                species:
                  - name: pike
                    at: [0, 50]
                    heading: 0
                    speed: 10
                    size: 30
                    behaviors:
                      - {when: [touching, no_bigger], do: [eat]}
                      - {when: [inactive_longer_than: 4.95], do: [spawn: rock]}
                  - {name: minnow, count: 3, at: [30, 50], size: 2}
                  - {name: rock, count: 0, size: 100}
                """);
        Room room = strict(scenario).build();
        tick(room, 60);
        assertThat(scenario.report(room.world()))
                .hasToString("{species={pike={count=1, total_size=36.0}, minnow={count=0, total_size=0.0},"
                        + " rock={count=1, total_size=100.0}}}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            flee: 400      | flea: 400        | 'flee'
            species: pike  | species: pyke    | 'pike'
            spawn: minnow  | spawn: minow     | 'minnow'
            - enclosure    | - enclosures     | 'enclosure'
            within: 100    | within           | needs a value
            within: 100    | within: far      | must be a number
            [destroy]      | [destroy: 3]     | takes no value
            count: 2000    | count: -1        | from 0 to 250000
            every: 5       | every: 0         | from 1 to 10000
            "#8fd3ff"      | #8fd3ff          | is empty
            "#8fd3ff"      | blue             | a color in quotes
            name: reed     | name: pike       | given twice
            """)
    void aMistakeIsNamedWithItsLine(String right, String wrong, String cause) throws IOException {
        String pond = Files.readString(POND);
        long line = pond.substring(0, pond.indexOf(right) + 1).lines().count();
        assertThatThrownBy(() -> load(pond.replace(right, wrong)))
                .isInstanceOf(BadInput.class)
                .hasMessageMatching("(?s)pond.yaml\\D+" + line + "\\D.*")
                .hasMessageContaining(cause);
    }

    @Test
    void tooManyBehaviorsAreRefusedWithTheLimit() {
        String text = Stream.generate(() -> "{do: [accelerate: 1]}")
                .limit(65)
                .collect(Collectors.joining(
                        ",", "{game: creatures, map: {width: 9, height: 9}, species: [{name: a, behaviors: [", "]}]}"));
        assertThatThrownBy(() -> load(text)).isInstanceOf(BadInput.class).hasMessageContaining("to 64, but was 65");
    }
}
