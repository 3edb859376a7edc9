package dev.evenkeel.bench;

import static dev.evenkeel.bench.Script.STEP;
import static java.util.Objects.requireNonNull;

import dev.evenkeel.bench.Timeline.Arrival;
import dev.evenkeel.client.Client;
import dev.evenkeel.client.Entity;
import dev.evenkeel.protocol.IntField;
import dev.evenkeel.protocol.Kind;
import dev.evenkeel.protocol.Schema;
import dev.evenkeel.server.RoomType;
import dev.evenkeel.server.Server;
import dev.evenkeel.world.Room;
import dev.evenkeel.world.World;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Evenkeel's server, and a Java client that is updated 60 times a second, as a game would. */
final class LiveEvenkeel implements LiveGame {
    private static final String ROOM = "stage";
    private static final long RENDER_FRAME_NANOS = 1_000_000_000 / 60;
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Schema schema = new Schema();
    private final Kind mover = schema.kind("mover").positioned(STEP);
    private final Kind progress = schema.kind("progress");
    private final IntField frame = progress.integer("frame");
    private final List<Double> writtenMillis = new CopyOnWriteArrayList<>();
    private final List<Arrival> arrivals = new ArrayList<>();
    private final Script script;
    private final long[] movers;
    private final Server server;
    private @Nullable Client client;
    private volatile @Nullable Runnable afterLastWrite;

    LiveEvenkeel(Script script) throws IOException {
        this.script = script;
        movers = new long[script.ids()];
        Room.Builder room = Room.builder(schema, (world, rules) -> {
                    rules.onStart(() -> populate(world));
                    rules.everyTick("script", () -> write(world));
                })
                .tickRate(FRAMES_A_SECOND)
                .sendRate(FRAMES_A_SECOND);
        server = Server.builder().port(0).room(ROOM, RoomType.of(ROOM, room)).start();
    }

    @Override
    public int port() {
        return server.address().getPort();
    }

    @Override
    public void join(int port) {
        client = Client.builder(URI.create("ws://" + Relay.HOST.getHostAddress() + ":" + port + "/rooms/" + ROOM))
                .build();
        updateUntil(client::isReady, PATIENCE);
    }

    @Override
    public Timeline play(Runnable afterLastWrite) {
        requireNonNull(client).onChange("progress", shown -> arrive((int) shown.get("frame")));
        this.afterLastWrite = afterLastWrite;
        updateUntil(
                () -> !arrivals.isEmpty() && arrivals.get(arrivals.size() - 1).frame() == script.length(),
                PATIENCE.plusSeconds(script.length() / FRAMES_A_SECOND));
        return new Timeline(writtenMillis, arrivals);
    }

    @Override
    public void close() {
        if (client != null) {
            client.close();
        }
        server.close();
    }

    private void populate(World world) {
        world.spawn(progress);
        int[] spawns = script.frames().get(0).spawns();
        for (int i = 0; i < spawns.length; i += 3) {
            movers[spawns[i]] = world.spawn(mover, spawns[i + 1] * STEP, spawns[i + 2] * STEP);
        }
    }

    private void write(World world) {
        Runnable finish = afterLastWrite;
        int next = writtenMillis.size() + 1;
        if (finish == null || next > script.length()) {
            return;
        }
        writtenMillis.add(millis());
        world.set(world.first(progress), frame, next);
        int[] moves = script.frames().get(next).moves();
        for (int i = 0; i < moves.length; i += 3) {
            world.move(movers[moves[i]], moves[i + 1] * STEP, moves[i + 2] * STEP);
        }
        if (next == script.length()) {
            finish.run();
        }
    }

    private void arrive(int shown) {
        arrivals.add(new Arrival(shown, millis()));
        int[] moves = script.frames().get(shown).moves();
        for (int i = 0; i < moves.length; i += 3) {
            Entity entity = requireNonNull(client).entity(movers[moves[i]]);
            if (entity == null
                    || !entity.get("x").equals(moves[i + 1] * STEP)
                    || !entity.get("y").equals(moves[i + 2] * STEP)) {
                throw new IllegalStateException("In frame " + shown + ", the client is wrong about entity " + moves[i]);
            }
        }
    }

    private void updateUntil(BooleanSupplier done, Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        while (!done.getAsBoolean()) {
            if (System.nanoTime() > deadline) {
                throw new IllegalStateException("The client did not catch up in " + patience.toSeconds() + " s. "
                        + requireNonNull(client).reason());
            }
            LockSupport.parkNanos(RENDER_FRAME_NANOS);
            requireNonNull(client).update();
        }
    }

    private static double millis() {
        return System.nanoTime() / 1e6;
    }
}
