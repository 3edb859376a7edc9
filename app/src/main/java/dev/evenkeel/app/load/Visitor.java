package dev.evenkeel.app.load;

import dev.evenkeel.client.Client;
import dev.evenkeel.client.Status;
import java.time.Duration;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One client of a load test, with its camera and its counts. It lives on the test's event loop. */
final class Visitor {
    final Client client;
    long frames;

    private final Ages ages;
    private final double radius;
    private final Random random;
    private @Nullable Camera camera;
    private boolean counting;
    private boolean hasFrame;
    private long framesAtLastWander;
    private long madeAt;
    private long heldSince;
    private long bytesBefore;

    Visitor(Load load, NettySockets sockets, Ages ages, Random random) {
        this.ages = ages;
        this.random = random;
        radius = load.radius();
        // Without patience a lost link is final, so no reconnection can hide it.
        client = Client.builder(load.address())
                .transport(sockets.transport(this::arrived))
                .patience(Duration.ZERO)
                .build();
        client.onStatus(status -> {
            if (status == Status.CONNECTED) {
                // In a game that does not answer, clients keep their default view.
                var unused = client.request("map", "").thenAccept(this::takeMap);
            }
        });
        client.onFrame(this::frame);
    }

    void wander(double seconds) {
        if (camera != null) {
            camera.move(client, seconds);
        }
        // While frames arrive, the camera goes out with the next acknowledgement.
        if (frames == framesAtLastWander) {
            client.update();
        }
        framesAtLastWander = frames;
    }

    boolean isIn() {
        return client.status() == Status.CONNECTED && client.isReady();
    }

    boolean isSettled() {
        return isIn() || client.status() == Status.CLOSED;
    }

    int inView() {
        return client.schema().kinds().stream()
                .mapToInt(kind -> client.entities(kind.name()).size())
                .sum();
    }

    long bytes() {
        return client.bytesReceived() - bytesBefore;
    }

    void startCounting(long now) {
        counting = true;
        frames = 0;
        bytesBefore = client.bytesReceived();
        heldSince = now;
    }

    /** Accounts for the time that the present state has been held. */
    void sampleUntil(long now) {
        if (counting && hasFrame && isIn()) {
            ages.held(madeAt, heldSince, now);
        }
        heldSince = now;
    }

    private void arrived() {
        client.update();
    }

    private void takeMap(String answer) {
        JsonNode map = JsonMapper.shared().readTree(answer);
        camera = new Camera(map.get("width").asDouble(), map.get("height").asDouble(), radius, random);
        camera.move(client, 0);
    }

    private void frame(long tick) {
        long now = System.nanoTime();
        sampleUntil(now);
        madeAt = ages.date((long) (tick * 1e9 / client.tickRate()), now);
        hasFrame = true;
        frames++;
    }
}
