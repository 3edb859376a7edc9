package dev.evenkeel.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenkeel.client.Client;
import dev.evenkeel.client.Status;
import dev.evenkeel.protocol.IntField;
import dev.evenkeel.protocol.Kind;
import dev.evenkeel.protocol.Schema;
import dev.evenkeel.world.Game;
import dev.evenkeel.world.Room;
import dev.evenkeel.world.RuleException;
import dev.evenkeel.world.View;
import dev.evenkeel.world.World;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** What goes wrong in a game's own code, or at an awkward moment, must not spread. */
class MishapsTest extends Case {
    @Test
    void aRefusalThatIsCaughtByALostLinkDoesNotCostTheSeat() {
        open();
        TestClient link = harness.client().join();
        link.client().send(order.create());
        harness.tick();

        link.cut();
        world.spawn(ship);
        harness.settle();

        assertThat(link.client().status()).isEqualTo(Status.CONNECTED);
        harness.assertReplicaEquals(link.client());
    }

    @Test
    void aVisibilityRuleThatThrowsIsReportedAndHidesTheEntity() {
        open(
                (game, rules) -> rules.visibility(ship, (player, entity) -> game.distance(player.entity(), entity) < 9),
                options -> options.onFailure(failure -> log.add(failure.rule())));
        Client homeless = harness.join();
        Client other = harness.join();

        player(other).setEntity(world.spawn(ship));
        frame();

        assertThat(log).containsExactly("ship visibility");
        assertThat(homeless.entities("ship")).isEmpty();
        harness.assertReplicaEquals(other);
    }

    @Test
    void aParentThatItsChildDespawnsAgainDiesOnce() {
        open(
                (game, rules) -> {
                    rules.onDespawn(ship, self -> log.add("loot"));
                    rules.onDespawn(bag, self -> log.add("again: " + game.despawn(game.parent(self))));
                },
                options -> {});
        long parent = world.spawn(ship);
        world.spawnChild(bag, parent);

        assertThat(world.despawn(parent)).isTrue();

        assertThat(log).containsExactly("loot", "again: false");
    }

    @Test
    void aViewStaysWhereItsEntityDiedAlsoAfterARestore() throws IOException {
        Game game = (unused, rules) -> {};
        open(game, options -> {});
        world.spawn(ship, 0, 0);
        long wreck = world.spawn(ship, 5000, 5001);
        long avatar = world.spawn(ship, 5000, 5000);
        Client client = harness.join();
        player(client).setView(View.following(avatar, 100));
        world.despawn(avatar);

        harness.replaceRoom(Room.builder(schema, game).restore(harness.room().toBytes()));
        harness.settle();

        harness.assertReplicaEquals(client, entity -> entity == wreck);
    }

    @Test
    void aFailureWithNoHandlerReachesTheCallerAfterTheStepIsWhole() {
        open(
                (unused, rules) -> {
                    rules.onHostCommand(order, command -> Integer.parseInt("oops"));
                    rules.everyTick("after", () -> log.add("ticked"));
                },
                options -> {});
        CompletableFuture<Void> done = harness.room().submit(order.create());

        assertThatThrownBy(harness::tick).isInstanceOf(RuleException.class).hasMessageContaining("command order");

        assertThat(done).isCompletedExceptionally();
        assertThat(log).containsExactly("ticked");
    }

    @Test
    void aRoomThatAJoinHookClosesReleasesItselfLastAndWelcomesNobody() {
        open(
                (unused, rules) -> {
                    rules.onJoin(player -> harness.room().close("Game over"));
                    rules.onJoin(player -> log.add("later hook"));
                    rules.onClose(() -> log.add("released"));
                },
                options -> {});

        Client client = harness.join();

        assertThat(client.reason()).isEqualTo("Game over");
        assertThat(log).containsExactly("later hook", "released");
    }

    @Test
    void aSavedValueOutsideANarrowedRangeIsRefusedByName() {
        Schema wide = new Schema();
        Kind crate = wide.kind("ship");
        IntField old = crate.integer("health");

        byte[] bytes;
        try (Room room = Room.builder(wide, (unused, rules) -> {}).build()) {
            World saved = room.world();
            saved.set(saved.spawn(crate), old, 500);
            bytes = room.toBytes();
        }
        health.range(0, 100);

        assertThatThrownBy(() -> Room.builder(schema, (unused, rules) -> {}).restore(bytes))
                .isInstanceOf(IOException.class)
                .hasMessageContainingAll("ship.health", "500");
    }
}
