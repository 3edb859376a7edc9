package dev.evenkeel.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenkeel.client.Client;
import dev.evenkeel.client.Status;
import dev.evenkeel.protocol.CommandType;
import dev.evenkeel.protocol.IntField;
import dev.evenkeel.protocol.Kind;
import dev.evenkeel.protocol.Schema;
import dev.evenkeel.world.Game;
import dev.evenkeel.world.Room;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/** A game that counts commands, and a server of it for a process of its own. */
final class Hall {
    static final String SECRET = "a secret that is long enough for HS256";
    static final Tickets TICKETS = Tickets.signedWith(SECRET);

    private Hall() {}

    static RoomType type(int seats) {
        Schema schema = new Schema();
        Kind score = schema.kind("score");
        IntField points = score.integer("points");
        CommandType add = schema.command("add");
        Game game = (world, rules) -> {
            rules.onJoin(player -> player.setEntity(world.spawn(score)));
            rules.onCommand(add, (player, order) -> world.add(player.entity(), points, 1));
            rules.onRequest("atlas", (room, body) -> "x".repeat(100_000));
            rules.onRequest(
                    "players",
                    (room, body) -> world.players().stream()
                            .map(player -> player.identity() + ":" + player.data())
                            .collect(Collectors.joining(",")));
        };
        return RoomType.of("tally", Room.builder(schema, game).maxPlayers(seats));
    }

    static String ticket(String identity) {
        return TICKETS.ticket(identity).issue(Duration.ofMinutes(10));
    }

    static Client join(Client.Builder builder) throws InterruptedException {
        Client client = builder.build();
        Sockets.await(client, () -> client.isReady() || client.status() == Status.CLOSED);
        assertThat(client.reason()).isEmpty();
        return client;
    }

    static String refusalOf(Client.Builder builder) throws InterruptedException {
        try (Client client = builder.build()) {
            Sockets.await(client, () -> client.status() != Status.CONNECTING);
            assertThat(client.status()).isEqualTo(Status.CLOSED);
            return client.reason();
        }
    }

    /** Gives a command, and waits until it has been applied. */
    static void play(Client client) throws InterruptedException {
        client.send(client.command("add"));
        Sockets.await(client, () -> client.pendingCommands() == 0 || client.status() != Status.CONNECTED);
        assertThat(client.status()).isEqualTo(Status.CONNECTED);
    }

    static String players(Client client) throws InterruptedException {
        CompletableFuture<String> answer = client.request("players", "");
        Sockets.await(client, answer::isDone);
        return answer.join();
    }

    /** Serves a folder of pages and one room, prints the room's address, and ends with its input. */
    public static void main(String[] arguments) throws IOException {
        try (Server server = Server.builder()
                .port(0)
                .room("hall", type(100))
                .pages(Path.of(arguments[0]))
                .access(Access.builder().admission(TICKETS).build())
                .start()) {
            System.out.println(server.address("hall"));
            System.in.transferTo(OutputStream.nullOutputStream());
        }
    }
}
