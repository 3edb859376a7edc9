package dev.evenkeel.games.outpost;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenkeel.client.Client;
import dev.evenkeel.games.outpost.MatchSettings.Assault;
import dev.evenkeel.games.outpost.MatchSettings.Territory;
import dev.evenkeel.games.outpost.OutpostSettings.Place;
import dev.evenkeel.protocol.Kind;
import dev.evenkeel.world.Admission;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FogTest {
    private final Table table = new Table(3, MatchSettings.DEFAULT.with(new Assault(5, 20, 40, 60, 60)));
    private final Pieces pieces = table.pieces;

    @Test
    void aPlayerHoldsJustWhatIsNearTheirOwnBuildings() {
        table.run(25);
        Client ann = table.harness.join();
        Set<String> seen = new HashSet<>();

        for (int second = 0; second < 20; second++) {
            table.run(1);
            table.harness.assertReplicaEquals(ann, table.inSightOf(table.team(ann)));
            for (Kind kind : List.of(pieces.asteroid, pieces.building, pieces.raider)) {
                if (!ann.entities(kind.name()).isEmpty()
                        && ann.entities(kind.name()).size() < table.world.count(kind)) {
                    seen.add(kind.name());
                }
            }
        }

        assertThat(seen).as("seen in part").containsExactlyInAnyOrder("asteroid", "building", "raider");
    }

    @Test
    void aPlayerIsToldOnlyTheirOwnMinerals() {
        Client ann = table.harness.join();
        table.harness.join();
        table.run(1);

        assertThat(table.outpost.minerals(table.world).values()).containsOnly(300L);
        assertThat(ann.entities("team")).map(team -> team.get("minerals")).containsExactly(300L, 0L, 0L);
    }

    @Test
    void aSpectatorIsNoWayAroundIt() {
        Client watcher = table.harness.client().as(Admission.spectator()).join().client();
        table.run(1);

        table.harness.assertReplicaEquals(
                watcher, entity -> !table.world.kind(entity).isPositioned());
    }

    @Test
    void onlyThoseWhoSawABuildingHearOfItsEndAndWhoIsOutSeesAll() {
        Client ann = table.harness.join();
        Client bob = table.harness.join();
        List<String> heard = new ArrayList<>();
        ann.onEvent("destroyed", event -> heard.add("ann"));
        bob.onEvent("destroyed", event -> heard.add("bob: " + event.get("type") + " of " + event.get("slot")));
        table.start(ann);

        table.destroyBase(table.team(bob));
        table.run(1);

        assertThat(heard).containsExactly("bob: base of 1");
        table.harness.assertReplicaEquals(bob);
        table.harness.assertReplicaEquals(ann, table.inSightOf(table.team(ann)));
    }

    @ParameterizedTest
    @CsvSource({"410, true", "430, false"})
    void aBotMakesForAnAsteroidOnlyIfItSeesIt(double distance, boolean seen) {
        Table bare = new Table(2, MatchSettings.DEFAULT.with(new Territory(0, 400, 420)));
        long team = bare.world.first(bare.pieces.team);
        Place home = Place.of(bare.world, bare.base(team));
        Table baited = new Table(bare.settings);
        baited.world.set(
                baited.world.spawn(baited.pieces.asteroid, home.x(), home.y() + distance), baited.pieces.ore, 400);

        assertThat(firstBuilding(baited, team).equals(firstBuilding(bare, team)))
                .isNotEqualTo(seen);
    }

    private static Place firstBuilding(Table table, long team) {
        table.harness.runUntil(() -> table.buildings(team).length == 2, Duration.ofSeconds(30));
        return Place.of(table.world, table.buildings(team)[1]);
    }
}
