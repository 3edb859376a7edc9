package dev.evenkeel.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenkeel.client.Client;
import dev.evenkeel.protocol.Schema;
import dev.evenkeel.world.Refusal;
import dev.evenkeel.world.Room;
import dev.evenkeel.world.View;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class LifeCycleTest extends Case {
    @Test
    void aMisspelledKindOrEventIsNamedOnceTheSchemaIsKnown() {
        Schema own = new Schema();
        own.kind("runner");
        Harness quiet = new Harness(Room.builder(own, (nothing, none) -> {}).build());
        Client client = quiet.client().build().client();
        List<String> failures = new ArrayList<>();
        client.onFailure(failure -> failures.add(failure.getMessage()));
        client.onAdd("runer", entity -> {});
        quiet.ticks(5);

        assertThat(failures).containsExactly("The server has no kind 'runer'. It has [runner]");
        assertThat(client.isReady()).isTrue();
        assertThatThrownBy(() -> client.entities("runer")).hasMessage(failures.get(0));
        assertThatThrownBy(() -> client.onEvent("bom", event -> {})).hasMessageContaining("no event 'bom'");
    }

    @Test
    void changesOfDifferentTicksShareAFrame() {
        open();
        long entity = world.spawn(ship);
        Client client = watch().client;

        world.set(entity, heading, 90);
        harness.tick();
        world.move(entity, 7, 0);
        harness.ticks(2);

        assertThat(log).containsExactly("change " + entity);
        assertThat(List.of(
                        client.entity(entity).get("heading"),
                        client.entity(entity).get("x")))
                .containsExactly(90.0, 7.0);
    }

    @Test
    void eventsKeepTheirOrderAcrossAudiencesAndReadTheFramesValues() {
        open();
        long ballot = world.spawn(ship);
        Client first = watch().client;
        Client second = harness.join();
        first.onEvent("news", event -> log.add("votes " + first.entity(ballot).get(health)));
        second.onEvent("news", event -> assertThat(event.get(text)).isEqualTo("B"));

        world.set(ballot, health, 3);
        world.emitTo(player(first), news("A", 0));
        world.emit(news("B", 0));
        world.emitTo(player(first), news("C", 0));
        frame();

        assertThat(log).containsExactly("change " + ballot, "A", "votes 3", "B", "votes 3", "C", "votes 3");
    }

    @Test
    void aDeathIsSeenAsTheValueThenTheEventThenTheRemoval() {
        open();
        long entity = world.spawn(ship);
        world.set(entity, health, 5);
        Client client = watch().client;
        client.onChange("ship", changed -> log.add("health " + changed.get(health)));

        world.set(entity, health, 0);
        world.emitAbout(entity, news("died", entity));
        world.despawn(entity);
        frame();

        assertThat(log).containsExactly("change " + entity, "health 0", "died", "DIED " + entity);
    }

    @Test
    void whatLivesBetweenTwoFramesIsLeftOutUnlessAnEventNamesIt() {
        open();
        Client client = watch().client;
        client.onEvent(
                "news", event -> log.add("at " + client.entity(event.get(about)).get("x")));

        world.despawn(world.spawn(ship));
        long shot = world.spawn(ship, 4, 4);
        world.emit(news("hit", shot));
        world.despawn(shot);
        harness.ticks(30);

        assertThat(log).containsExactly("add " + shot, "hit", "at 4.0", "DIED " + shot);
        harness.assertReplicaEquals(client);
    }

    @Test
    void anEntityThatTakesADeadOnesSlotIsNeverMistakenForIt() {
        open();
        long dead = world.spawn(ship);
        long hunter = world.spawn(ship);
        world.set(hunter, target, dead);
        Client client = watch().client;

        world.despawn(dead);
        harness.tick();
        long heir = world.spawn(ship);
        harness.ticks(2);

        assertThat(heir).as("the next generation of the same slot").isEqualTo(dead + 1);
        assertThat(log).containsExactlyInAnyOrder("DIED " + dead, "add " + heir, "change " + hunter);
        assertThat(client.entity(dead)).isNull();
        assertThat(client.entity(hunter).target("target")).isNull();
    }

    @Test
    void referencesResolveInCallbacksAndFollowTheirTargetsVisibility() {
        open((unused, rules) -> rules.defaultView(View.around(0, 0, 100)), options -> {});
        long a = world.spawn(ship);
        long b = world.spawn(ship);
        world.set(a, target, b);
        world.set(b, target, a);
        Client joiner = harness.client().build().client();
        List<Long> resolved = new ArrayList<>();
        joiner.onAdd("ship", added -> resolved.add(added.target("target").handle()));
        Client client = watch().client;
        assertThat(resolved).containsExactly(b, a);

        world.move(b, 500, 0);
        frame();
        assertThat(client.entity(a).get(target)).isZero();

        world.move(b, 0, 0);
        frame();
        assertThat(client.entity(a).target("target")).isSameAs(client.entity(b)).isNotNull();
    }

    @Test
    void aValueThatReturnsBetweenTwoFramesIsNoChange() {
        open();
        long entity = world.spawn(ship);
        world.set(entity, health, 5);
        long bytes = watch().client.bytesReceived();

        world.set(entity, health, 6);
        harness.tick();
        world.set(entity, health, 5);
        harness.ticks(9);

        assertThat(log).isEmpty();
        assertThat(harness.room().statistics().bytesSent()).isEqualTo(bytes);
    }

    @Test
    void anItemThatChangesBagsOverATightBudgetIsAlwaysThereOnce() {
        open((unused, rules) -> {}, options -> options.byteBudget(64));
        long[] crowd = LongStream.range(0, 40).map(n -> world.spawn(ship)).toArray();
        long[] bags = {world.spawnChild(bag, crowd[20]), world.spawnChild(bag, crowd[20])};
        long sword = world.spawnChild(item, bags[0]);
        Client client = watch().client;
        Set<Long> seenIn = new HashSet<>();
        client.onFrame(tick -> {
            assertThat(client.entities("item")).hasSize(1);
            seenIn.add(client.entities("item").get(0).target("parent").handle());
        });

        for (int tick = 0; tick < 200; tick++) {
            Arrays.stream(crowd).forEach(each -> world.move(each, 999 * world.random(), 0));
            if (tick % 5 == 0) {
                world.despawn(sword);
                sword = world.spawnChild(item, bags[tick / 5 % 2]);
            } else if (tick % 7 == 0) {
                world.setParent(sword, bags[tick / 7 % 2]);
            }
            harness.tick();
        }

        assertThat(seenIn).containsOnly(bags[0], bags[1]);
    }

    @Test
    void aRefusedCommandsSenderGetsTheReason() {
        open(
                (unused, rules) -> rules.onCommand(order, (player, command) -> {
                    if (command.get(amount) > 10) {
                        throw new Refusal("You have only 10");
                    }
                }),
                options -> {});
        VectorsRecorder sender = watch();
        sender.client.onRefused((command, reason) -> log.add(command.get(amount) + ": " + reason));

        sender.send("order", "amount", 5);
        harness.ticks(2);
        sender.send("order", "amount", 50);
        harness.ticks(6);

        assertThat(log).containsExactly("50: You have only 10");
        assertThat(sender.client.pendingCommands()).isZero();
    }

    @Test
    void aCallbackThatThrowsIsReportedAndTheReplicaStaysWhole() {
        open();
        Client client = watch().client;
        List<RuntimeException> failures = new ArrayList<>();
        client.onAdd("ship", added -> added.get("no such field"));
        client.onFailure(failures::add);

        world.spawn(ship);
        world.emit(news("still heard", world.spawn(ship)));
        frame();

        assertThat(failures).hasSize(2).allMatch(failure -> failure.getMessage().contains("no such field"));
        assertThat(log).hasSize(3).endsWith("still heard");
        harness.assertReplicaEquals(client);
    }

    @Test
    void theHostsCommandsAreClosedToClientsAndItsEffectsRun() {
        open(
                (game, rules) -> rules.onHostCommand(
                        order, command -> game.effect(host -> log.add("paid " + command.get(amount)))),
                options -> {});
        VectorsRecorder cheat = watch();
        cheat.client.onRefused((command, reason) -> log.add(reason));

        CompletableFuture<Void> done = harness.room().submit(order.create().set(amount, 9));
        cheat.send("order", "amount", 1000);
        harness.ticks(6);

        assertThat(done).isCompleted();
        assertThat(log).containsExactly("paid 9", "The game has no onCommand rule for order");
    }
}
