package dev.evenkeel.server;

import dev.evenkeel.world.Room;
import dev.evenkeel.world.RuleException;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A room, and the task that ticks, saves and ends it. The task schedules itself anew each time, so it runs on one
 * thread of the pool at a time, and a slow room holds up only the thread that it is on.
 */
final class HostedRoom {
    private static final Logger LOG = LoggerFactory.getLogger(HostedRoom.class);
    private static final long SECOND = 1_000_000_000;

    final String name;
    final Room room;
    final Occupancy occupancy;
    volatile Listing listing;

    private final boolean onDemand;
    private final RuleFailures failures;
    private final Host host;
    private final AtomicReference<Runnable> ending = new AtomicReference<>();
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private long advancedAt;
    private long savedAt;

    /** What {@code GET /rooms} says of a room. */
    record Listing(String name, String game, long tick, int players) {}

    /** What the rooms of a server share. A room that has ended hands itself to {@code onEnd}. */
    record Host(ScheduledExecutorService threads, @Nullable Saves saves, Consumer<HostedRoom> onEnd) {}

    /** Makes a new room, or restores one from what {@link Room#toBytes} gave. */
    HostedRoom(String name, RoomType type, boolean onDemand, byte @Nullable [] saved, Host host) throws IOException {
        this.name = name;
        this.onDemand = onDemand;
        this.host = host;
        failures = new RuleFailures(name, LOG);
        Room.Builder builder = type.builder().onFailure(failures);
        room = saved == null ? builder.build() : builder.restore(saved);
        failures.watch(room);
        int players = room.world().players().size();
        listing = new Listing(name, type.game, room.world().tick(), players);
        occupancy = new Occupancy(
                players, room.maxPlayers(), onDemand ? type.emptyNanos : Long.MAX_VALUE, System.nanoTime());
    }

    /** Starts the ticks. Sends and saves fall at {@code phase}, from 0 to 1, of their periods. */
    void start(double phase) {
        long sendPeriod = SECOND / room.sendRate();
        long now = System.nanoTime();
        advancedAt = now + Math.floorMod((long) (phase * sendPeriod) - now, sendPeriod);
        Saves saves = host.saves;
        savedAt = saves == null ? now : now - (long) (phase * saves.periodNanos);
        runAt(advancedAt);
    }

    /** Ends the room for good, between two ticks. */
    CompletableFuture<Void> close(String reason) {
        return end(() -> retire(reason));
    }

    /** Ends the room with its server: if there are saves, only until the next start. */
    CompletableFuture<Void> shutDown() {
        return end(() -> {
            if (host.saves == null) {
                room.close("The server has shut down");
            } else {
                save(host.saves);
                room.suspend("The server is restarting");
            }
        });
    }

    private CompletableFuture<Void> end(Runnable how) {
        ending.compareAndSet(null, how);
        return ended;
    }

    private void run() {
        try {
            Runnable how = ending.get();
            if (how == null) {
                advance(System.nanoTime());
            } else {
                how.run();
            }
        } catch (RuntimeException | Error failure) {
            stop(failure);
        } finally {
            if (room.isClosed()) {
                host.onEnd.accept(this);
                ended.complete(null);
            } else {
                long wait =
                        room.step().isPaused() ? Long.MAX_VALUE : room.step().nanosUntilTick();
                runAt(advancedAt + Math.min(wait, SECOND / room.sendRate()));
            }
        }
    }

    private void advance(long now) {
        room.advance(now - advancedAt);
        advancedAt = now;
        failures.check();
        int players = room.world().players().size();
        listing = new Listing(name, listing.game, room.world().tick(), players);
        occupancy.update(players, !room.seats().isEmpty(), now);
        Saves saves = host.saves;
        if (room.isClosed() || occupancy.isAbandoned()) {
            retire("The room has closed, because it was empty");
        } else if (saves != null && now - savedAt >= saves.periodNanos && !saves.isWriting(name)) {
            savedAt = now;
            save(saves);
        }
    }

    /** A room that was made on demand takes its save with it. A standing room will be back at the next start. */
    private void retire(String reason) {
        if (host.saves != null && onDemand) {
            host.saves.delete(name);
        } else if (host.saves != null) {
            save(host.saves);
        }
        room.close(reason);
    }

    /** The world may be halfway through a tick, so it is not saved, and its last save is kept. */
    private void stop(Throwable failure) {
        LOG.error("Room '{}' has stopped on tick {}", name, room.world().tick(), LogText.quote(failure, ""));
        room.close(
                failure instanceof RuleException broken
                        ? "The room has stopped, because its rule '" + broken.rule() + "' fails"
                        : "The room has stopped after an error: "
                                + failure.getClass().getSimpleName());
    }

    private void save(Saves saves) {
        saves.write(new Save(name, listing.game, onDemand, room.toBytes()));
    }

    private void runAt(long time) {
        ScheduledFuture<?> unused = host.threads.schedule(this::run, time - System.nanoTime(), TimeUnit.NANOSECONDS);
    }
}
