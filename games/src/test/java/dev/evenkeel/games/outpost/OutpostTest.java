package dev.evenkeel.games.outpost;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenkeel.client.Client;
import dev.evenkeel.games.outpost.OutpostSettings.Asteroids;
import dev.evenkeel.games.outpost.OutpostSettings.Drill;
import dev.evenkeel.games.outpost.OutpostSettings.Miners;
import dev.evenkeel.games.outpost.OutpostSettings.Place;
import dev.evenkeel.games.outpost.OutpostSettings.Team;
import dev.evenkeel.testkit.Harness;
import dev.evenkeel.world.Room;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OutpostTest {
    private static final Place CENTER = new Place(500, 500);
    private static final Drill DRILL = new Drill(40, 4, 100);

    private Outpost outpost;
    private Room.Builder rooms;
    private Harness harness;

    @Test
    void fiveMinersChangeTheirAsteroidNoMoreOftenThanOne() {
        start(DRILL, List.of(new Asteroids(1, 100_000, CENTER)), new Miners(5, "red", null));
        Client client = harness.join();

        harness.ticks(600);

        assertThat(outpost.minerals(harness.world())).containsEntry("red", 2000L);
        assertThat(harness.room().statistics().writes()).isEqualTo(400);
        assertThat(harness.room().statistics().updatesSent()).isEqualTo(80);
        harness.assertReplicaEquals(client);
    }

    @Test
    void aMinerDrainsTheNearestAsteroidFirstAndLosesNothingInTurningToTheNext() {
        start(
                DRILL,
                List.of(new Asteroids(1, 1000, new Place(560, 500)), new Asteroids(1, 25, new Place(520, 500))),
                new Miners(1, "red", CENTER));
        harness.ticks(60);
        long mined = outpost.minerals(harness.world()).get("red");

        assertThat(harness.room().statistics().entities())
                .as("two teams, a miner and one asteroid")
                .isEqualTo(4);
        assertThat(mined).isBetween(31L, 40L);
        assertThat(outpost.mineralsLeft(harness.world())).isEqualTo(1025 - mined);
    }

    @Test
    void aMinerOutOfRangeMinesNothingAndTakesNoTurns() {
        start(DRILL, List.of(new Asteroids(1, 1000, new Place(600.5, 500))), new Miners(1, "red", CENTER));

        harness.ticks(120);

        assertThat(outpost.mineralsLeft(harness.world())).isEqualTo(1000);
        assertThat(harness.room().statistics().turns()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"37, 101", "1000000000, 5000000001"})
    void mineralsAreNeverMadeOrLostWhileRivalsDrainTheSameAsteroids(long perSecond, long each) {
        start(
                new Drill(perSecond, 7, 2000),
                List.of(new Asteroids(20, each, null)),
                new Miners(9, "red", null),
                new Miners(8, "blue", null));
        Client client = harness.join();

        for (int tick = 0; tick < 600; tick++) {
            harness.tick();
            Map<String, Long> minerals = outpost.minerals(harness.world());
            assertThat(minerals.get("red") + minerals.get("blue") + outpost.mineralsLeft(harness.world()))
                    .isEqualTo(20 * each);
        }

        assertThat(outpost.mineralsLeft(harness.world())).isZero();
        harness.assertReplicaEquals(client);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void aWorldRestoredWhileAsteroidsRunDryGoesOnAsTheOriginalDoes(long seed) throws IOException {
        start(DRILL, List.of(new Asteroids(60, 900, null)), new Miners(50, "red", null), new Miners(50, "blue", null));
        harness.ticks(new Random(seed).nextInt(300));
        Room copy = rooms.restore(harness.room().toBytes());
        int entities = copy.statistics().entities();

        for (int tick = 0; tick < 1000; tick++) {
            harness.tick();
            copy.tick();
            assertThat(copy.world().hash()).isEqualTo(harness.world().hash());
        }

        assertThat(copy.statistics().entities()).isLessThan(entities);
    }

    @Test
    void aPageCanAskForTheMapAndTheFigures() {
        start(DRILL, List.of(new Asteroids(1, 1000, CENTER)), new Miners(1, "red", null));
        Client client = harness.join();
        harness.ticks(60);

        CompletableFuture<String> map = client.request("map", "");
        CompletableFuture<String> figures = client.request("figures", "");
        harness.flush();

        assertThat(map).isCompletedWithValue("{\"width\":1000.0,\"height\":1000.0,\"miningRange\":100.0}");
        assertThat(figures.getNow(""))
                .startsWith("{\"tick\":60,\"tick_rate\":60,")
                .contains("\"turns\":4,\"writes\":8,\"updates_sent\":8,")
                .endsWith("\"clients\":1,\"entities\":4}");
    }

    private void start(Drill drill, List<Asteroids> asteroids, Miners... miners) {
        List<Team> teams = List.of(new Team("red", 0), new Team("blue", 0));
        outpost = new Outpost(new OutpostSettings(1000, 1000, drill, teams, asteroids, List.of(miners)));
        rooms = Room.builder(outpost.schema(), outpost);
        harness = new Harness(rooms.build());
    }
}
