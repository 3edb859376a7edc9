package dev.evenkeel.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenkeel.bench.Timeline.Arrival;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SlowLinkTest {
    @Test
    void theAgeIsTheTimeSinceTheShownStateWasWritten() {
        Timeline timeline = new Timeline(
                List.of(10.0, 12.0, 14.0, 18.0), List.of(new Arrival(1, 11), new Arrival(3, 15), new Arrival(4, 30)));

        assertThat(timeline.ages()).containsExactly(0, 1, 2, 3, 4, 1, 2, 3);
    }

    @Test
    void aWidenedRelayDeliversItsBacklogWholeAndCountsIt() throws IOException {
        byte[] sent = new byte[40_000];
        new Random(1).nextBytes(sent);
        try (ServerSocket server = new ServerSocket(0, 0, Relay.HOST);
                Relay relay = new Relay(server.getLocalPort(), 1_000, Duration.ofMillis(20));
                Socket client = new Socket(Relay.HOST, relay.port())) {
            try (Socket accepted = server.accept()) {
                accepted.getOutputStream().write(sent);
            }
            relay.widen();

            assertThat(client.getInputStream().readAllBytes()).isEqualTo(sent);
            assertThat(relay.bytesToClients()).isEqualTo(sent.length);
        }
    }

    @Test
    void aClientBehindANarrowRelayReachesTheLastFrame() throws IOException {
        try (LiveGame game = new LiveEvenkeel(Scripts.jitter(200, 10));
                Relay relay = new Relay(game.port(), 4_000, Duration.ZERO)) {
            game.join(relay.port());
            Timeline timeline = game.play(relay::widen);

            assertThat(timeline.writtenMillis()).hasSize(10);
            assertThat(timeline.arrivals())
                    .extracting(Arrival::frame)
                    .isSorted()
                    .endsWith(10);
        }
    }
}
