package dev.evenkeel.app;

import static dev.evenkeel.app.Invocation.scenario;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.PipedReader;
import java.io.PipedWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import tools.jackson.databind.json.JsonMapper;

@Timeout(60)
class HostingTest {
    @Test
    void serveNamesEachRoomAfterItsFile() throws Exception {
        assertThat(roomsOf(
                        "serve",
                        scenario("one-miner").toString(),
                        scenario("belt").toString(),
                        "--port=0"))
                .containsExactly("one-miner", "belt");
    }

    @Test
    void theDemoServesBothGames() throws Exception {
        assertThat(roomsOf("demo", "--port=0")).containsExactly("pond", "belt", "flock", "meadow", "fireworks");
    }

    @Test
    void aTakenPortIsBadInput() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThat(Invocation.of("serve", scenario("belt"), "--port", taken.getLocalPort())
                            .refusal())
                    .contains(":" + taken.getLocalPort(), "in use", "--port");
        }
    }

    @Test
    void twoFilesOfOneNameAreBadInput() {
        assertThat(Invocation.of("serve", scenario("belt"), scenario("belt"), "--port=0")
                        .refusal())
                .contains("already makes a room named 'belt'");
    }

    /** Runs a command, lists the rooms at the address that it prints, and stops it. */
    private static List<String> roomsOf(String... arguments) throws Exception {
        PipedWriter out = new PipedWriter();
        BufferedReader printed = new BufferedReader(new PipedReader(out));
        Thread command = new Thread(() -> {
            try (PrintWriter writer = new PrintWriter(out, true)) {
                Main.execute(writer, new PrintWriter(Writer.nullWriter()), arguments);
            }
        });
        command.start();
        try (InputStream rooms =
                URI.create(printed.readLine()).resolve("rooms").toURL().openStream()) {
            return JsonMapper.shared()
                    .readTree(rooms)
                    .valueStream()
                    .map(room -> room.get("name").asString())
                    .toList();
        } finally {
            command.interrupt();
            command.join();
        }
    }
}
