package dev.evenkeel.examples.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenkeel.client.Client;
import dev.evenkeel.client.Transport;
import dev.evenkeel.games.outpost.MatchSettings;
import dev.evenkeel.games.outpost.MatchSettings.Assault;
import dev.evenkeel.games.outpost.MatchSettings.Timing;
import dev.evenkeel.games.outpost.OutpostSettings;
import dev.evenkeel.server.Server;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class PlayerHostTest {
    private static final long SECOND = 1_000_000_000;
    private static final int SECONDS = 15;
    private static final OutpostSettings QUICK = OutpostSettings.skirmish(4)
            .with(MatchSettings.DEFAULT.with(new Timing(1, 30, 2)).with(new Assault(10, 1, 5, 10, 20)));

    private record Traffic(long frames, long bytes, long stateHash) {}

    @Test
    void trafficIsTheSameAt30AndAt700RenderFramesASecond() throws IOException {
        Traffic slow = play(30);

        assertThat(play(700)).isEqualTo(slow);
        assertThat(slow.frames).isGreaterThan(100);
    }

    /** The guest's socket is real and the render loop's time is not, so each tick waits for the network. */
    private static Traffic play(int fps) throws IOException {
        Wire wire = new Wire();
        try (PlayerHost host = new PlayerHost(QUICK, Server.builder().port(0));
                Client guest = Client.builder(host.server.address("home"))
                        .transport(wire)
                        .build()) {
            for (Client client : List.of(host.me, guest)) {
                while (!client.isReady()) {
                    host.room.flush();
                    client.update();
                }
            }
            AtomicLong frames = new AtomicLong();
            guest.onFrame(tick -> frames.incrementAndGet());
            long joinBytes = host.room.statistics().bytesSent();
            for (long frame = 0, tick = -1; frame < (long) SECONDS * fps; frame++) {
                if (host.room.world().tick() > tick) {
                    tick = host.room.world().tick();
                    wire.exchange(guest);
                }
                host.renderFrame((frame + 1) * SECOND / fps - frame * SECOND / fps);
            }
            wire.exchange(guest);
            return new Traffic(
                    frames.get(),
                    host.room.statistics().bytesSent() - joinBytes,
                    host.room.world().hash());
        }
    }

    /** A WebSocket that can wait for all that is under way: the answer to a ping comes behind it. */
    private static final class Wire implements Transport, Transport.Socket, WebSocket.Listener {
        private final Semaphore pongs = new Semaphore(0);
        private final ByteArrayOutputStream parts = new ByteArrayOutputStream();
        private Listener client;
        private WebSocket socket;

        void exchange(Client guest) {
            ping();
            guest.update();
            ping();
        }

        @Override
        public Socket open(URI address, Listener listener) {
            client = listener;
            socket = HttpClient.newHttpClient()
                    .newWebSocketBuilder()
                    .buildAsync(address, this)
                    .join();
            return this;
        }

        @Override
        public void send(byte[] message) {
            socket.sendBinary(ByteBuffer.wrap(message), true).join();
        }

        @Override
        public void close() {
            socket.abort();
        }

        @Override
        public void onOpen(WebSocket opened) {
            opened.request(Long.MAX_VALUE);
        }

        @Override
        public CompletionStage<?> onBinary(WebSocket from, ByteBuffer part, boolean last) {
            while (part.hasRemaining()) {
                parts.write(part.get());
            }
            if (last) {
                client.onMessage(parts.toByteArray());
                parts.reset();
            }
            return null;
        }

        @Override
        public CompletionStage<?> onPong(WebSocket from, ByteBuffer payload) {
            pongs.release();
            return null;
        }

        private void ping() {
            socket.sendPing(ByteBuffer.allocate(0)).join();
            pongs.acquireUninterruptibly();
        }
    }
}
