package dev.evenkeel.games.outpost;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenkeel.client.Client;
import dev.evenkeel.client.Status;
import dev.evenkeel.testkit.Harness;
import dev.evenkeel.testkit.TestClient;
import dev.evenkeel.world.World;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SeatingTest {
    private final Table table = new Table(8);
    private final Pieces pieces = table.pieces;
    private final World world = table.world;

    @Test
    void aPersonTakesOverFromABotWhichPlaysOnWhenTheyLeave() {
        table.run(15);
        Client ann = table.harness.join();
        long team = table.team(ann);
        long[] inherited = table.buildings(team);
        assertThat(table.give(ann, ann.command("rename").set("name", " <b>Ann</b> ")))
                .isEmpty();
        table.run(20);

        assertThat(table.buildings(team)).hasSizeGreaterThan(1).isEqualTo(inherited);
        assertThat(ann.entity(team).get("name")).isEqualTo("<b>Ann</b>");
        assertThat(ann.entity(team).get("bot")).isEqualTo(false);

        ann.close();
        table.run(10);

        assertThat(table.buildings(team)).hasSizeGreaterThan(inherited.length);
        assertThat(world.get(team, pieces.name))
                .isEqualTo(
                        table.settings.teams().get(world.get(team, pieces.slot)).name());
        assertThat(world.owner(team)).isNull();
    }

    @Test
    void aLostLinkKeepsItsTeam() {
        TestClient ann = table.harness.client().join();
        long team = table.team(ann.client());

        ann.cut();
        Client bob = table.harness.join();
        table.run(5);

        assertThat(ann.client().isReady()).isTrue();
        assertThat(table.team(ann.client())).isEqualTo(team).isNotEqualTo(table.team(bob));
    }

    @Test
    void aNinthPlayerIsTurnedAwayUntilASeatIsFree() {
        List<Client> eight = Stream.generate(table.harness::join).limit(8).toList();
        assertThat(eight).map(table::team).doesNotHaveDuplicates();

        Client ninth = table.harness.join();
        assertThat(ninth.status()).isEqualTo(Status.CLOSED);
        assertThat(ninth.reason()).isEqualTo("The room is full: it has 8 seats");

        long freed = table.team(eight.get(3));
        eight.get(3).close();
        table.run(1);
        assertThat(table.team(table.harness.join())).isEqualTo(freed);
    }

    @Test
    void aRoomWithMoreSeatsThanTeamsStillTurnsTheExtraPlayerAway() {
        Harness roomy = new Harness(new Table(2).rooms.maxPlayers(3).build());
        roomy.join();
        roomy.join();

        assertThat(roomy.join().reason()).isEqualTo("All 2 teams are taken.");
    }

    @Test
    void aLatecomerGetsALivingTeamOrElseTheNextMatch() {
        table.runUntil(Phase.PLAYING);
        long[] teams = world.entities(pieces.team).toArray();
        Arrays.stream(teams, 0, 6).forEach(table::destroyBase);

        assertThat(List.of(table.team(table.harness.join()), table.team(table.harness.join())))
                .containsExactly(teams[6], teams[7]);
        Client late = table.harness.join();
        assertThat(late.entity(table.team(late)).get("alive")).isEqualTo(false);

        table.destroyBase(teams[6]);
        table.runUntil(Phase.WAITING);
        table.start(late);
        assertThat(table.give(late, Table.build(late, "turret", table.besideBase(late, 0, 50))))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "   ", "two\nlines", "twenty-one characters"})
    void aBadNameIsRefused(String name) {
        Client ann = table.harness.join();

        assertThat(table.give(ann, ann.command("rename").set("name", name)))
                .containsExactly("A name is one line of 1 to 20 characters.");
        assertThat(world.get(table.team(ann), pieces.name)).isEqualTo("Player 1");
    }
}
