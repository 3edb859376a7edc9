package dev.evenkeel.app.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenkeel.world.Room;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CreatureScenarioTest {
    private static final Path POND = Path.of("../scenarios/pond.yaml");

    private static final String SMALL_MAP = "game: creatures\nmap: {width: 99, height: 99}\nspecies:\n";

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
            "#8fd3ff"      | #8fd3ff          | Write a color in quotes
            "#8fd3ff"      | blue             | a color in quotes
            within: 100    | tag: hungry      | unknown tag 'hungry'
            - enclosure    | - enclosure: {left: 9, right: 3} | less than 'right'
            spawn: minnow  | spawn: [reed, {species: pike, count: 10000}] | makes 10001 at once
            speed: 60      | tiers: [{beyond: 9, every: 5}, {beyond: 3, every: 9}] | must rise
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
    void aColorWithoutQuotesInBracesGetsTheSameAdvice() {
        assertThatThrownBy(() -> load(SMALL_MAP + "  - {name: a, color: #8fd3ff}\n  - {name: b}\n"))
                .hasMessageContaining("Write a color in quotes");
    }

    @Test
    void aHundredSpeciesShareOneBehaviorThroughAnAlias() throws IOException {
        String others = IntStream.range(0, 100)
                .mapToObj(i -> "  - {name: heir " + i + ", behaviors: [*lay]}\n")
                .collect(Collectors.joining());
        Room room = strict(load(SMALL_MAP + "  - {name: egg, count: 0}\n"
                        + "  - {name: hen, behaviors: [&lay {do: [spawn: egg]}]}\n" + others))
                .build();
        room.tick();
        assertThat(room.statistics().entities()).isEqualTo(202);
    }

    @Test
    void aLitterIsANameACountOrAListOfThose() throws IOException {
        Scenario scenario = load(SMALL_MAP + """
                  - {name: a, count: 0}
                  - {name: b, count: 0}
                  - name: shell
                    size: 12
                    behaviors: [do: [spawn: {species: a, count: 2}, explode: [a, {species: b, count: 3}]]]
                """);
        Room room = strict(scenario).build();
        tick(room, 3);
        assertThat(scenario.report(room.world()))
                .hasToString("{species={a={count=3, total_size=5.0}, b={count=3, total_size=9.0},"
                        + " shell={count=0, total_size=0.0}}}");
    }

    @Test
    void withNoPlayerNearASpeciesThinksAtItsLastTier() throws IOException {
        Room room = strict(load(SMALL_MAP + """
                          - name: a
                            tiers: [{beyond: 100, every: 10}, {beyond: 200, every: 60}]
                            behaviors: [{name: look, when: [nearest], do: [face]}]
                        """)).build();
        tick(room, 600);
        assertThat(room.statistics().rules())
                .filteredOn(rule -> rule.name().equals("creature look"))
                .singleElement()
                .satisfies(rule -> assertThat(rule.runs()).isBetween(9L, 41L));
    }

    @Test
    void aPopulationThatBreedsWithoutEndStopsAtTheCeilingAndSaysSoOnce() throws IOException {
        Room room = strict(load(SMALL_MAP + "  - {name: a, behaviors: [do: [spawn: {species: a, count: 9}]]}"))
                .build();
        PrintStream original = System.err;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        System.setErr(new PrintStream(log, true, UTF_8));
        try {
            tick(room, 8);
        } finally {
            System.setErr(original);
        }
        assertThat(room.statistics().entities()).isEqualTo(250_000);
        assertThat(log.toString(UTF_8)).containsOnlyOnce("reached the ceiling of 250000 creatures");
    }

    @Test
    void manyBehaviorsLowerTheCeiling() {
        String text = SMALL_MAP + "  - {name: a, count: 250000, behaviors: [" + "do: [wander: 1], ".repeat(60) + "]}";
        assertThatThrownBy(() -> load(text)).hasMessageContaining("with 60 behaviors the limit is 50000");
    }

    @Test
    void tooManyBehaviorsAreRefusedWithTheLimit() {
        String text = Stream.generate(() -> "{do: [accelerate: 1]}")
                .limit(65)
                .collect(Collectors.joining(
                        ",", "{game: creatures, map: {width: 9, height: 9}, species: [{name: a, behaviors: [", "]}]}"));
        assertThatThrownBy(() -> load(text)).isInstanceOf(BadInput.class).hasMessageContaining("limit of 64 behaviors");
    }
}
