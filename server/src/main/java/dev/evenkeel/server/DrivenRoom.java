package dev.evenkeel.server;

import dev.evenkeel.server.internal.Host;
import dev.evenkeel.server.internal.Keeper;
import dev.evenkeel.server.internal.Save;
import dev.evenkeel.world.Room;
import dev.evenkeel.world.RuleException;
import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A room, and the task that ticks, saves and ends it. The task schedules itself anew each time, so it runs on one
 * thread of the pool at a time, and a slow room holds up only the thread that it is on.
 */
final class DrivenRoom extends HostedRoom implements Host.Running {
    private static final Logger LOG = LoggerFactory.getLogger(DrivenRoom.class);

    private final boolean onDemand;
    private final RuleFailures failures;
    private final @Nullable Keeper keeper;
    private final Rooms rooms;
    private final AtomicReference<Runnable> ending = new AtomicReference<>();
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private final CompletableFuture<Optional<Save>> halted = new CompletableFuture<>();
    private volatile boolean halting;
    private long advancedAt;
    private long savedAt;
    private int savedPlayers;

    private DrivenRoom(
            RoomType type, Room room, RuleFailures failures, boolean onDemand, @Nullable Keeper keeper, Rooms rooms) {
        super(type.game, room, onDemand ? type.emptyNanos : Long.MAX_VALUE);
        this.failures = failures;
        this.onDemand = onDemand;
        this.keeper = keeper;
        this.rooms = rooms;
        failures.watch(room);
        count();
        savedPlayers = listing().players();
    }

    /** Makes a new room, or restores one. Without a keeper it is never saved. */
    static DrivenRoom open(
            String name, RoomType type, boolean onDemand, @Nullable Save save, @Nullable Keeper keeper, Rooms rooms)
            throws IOException {
        if (save != null && !save.game().equals(type.game)) {
            throw new IOException("it is of the game '" + save.game() + "', and the room plays '" + type.game + "'");
        }
        RuleFailures failures = new RuleFailures(name, LOG);
        Room.Builder builder = type.builder().name(name).onFailure(failures);
        Room room = save == null ? builder.build() : builder.restore(save.state());
        return new DrivenRoom(type, room, failures, onDemand, keeper, rooms);
    }

    /** Starts the ticks. Sends and saves fall at {@code phase}, from 0 to 1, of their periods. */
    void start(double phase) {
        long sendPeriod = SECOND / room.sendRate();
        long now = System.nanoTime();
        advancedAt = now + Math.floorMod((long) (phase * sendPeriod) - now, sendPeriod);
        savedAt = now - (long) (phase * rooms.savePeriodNanos);
        runAt(advancedAt);
    }

    @Override
    CompletableFuture<Void> close(String reason) {
        return end(() -> retire(reason));
    }

    @Override
    public CompletableFuture<Optional<Save>> halt() {
        halting = true;
        return halted;
    }

    @Override
    public CompletableFuture<Void> suspend(String reason, Optional<URI> node) {
        return end(() -> node.map(new Destination("", name)::on)
                .ifPresentOrElse(address -> room.redirect(reason, address), () -> room.suspend(reason)));
    }

    private CompletableFuture<Void> end(Runnable how) {
        ending.compareAndSet(null, how);
        return ended;
    }

    private void run() {
        try {
            Runnable how = ending.get();
            if (how != null) {
                how.run();
            } else if (halting || (keeper != null && !keeper.mayRun())) {
                standStill();
            } else {
                advance(System.nanoTime());
            }
        } catch (RuntimeException | Error failure) {
            stop(failure);
        } finally {
            if (room.isClosed()) {
                rooms.remove(this);
                halted.complete(Optional.empty());
                ended.complete(null);
            } else {
                long wait =
                        room.step().isPaused() ? Long.MAX_VALUE : room.step().nanosUntilTick();
                runAt(advancedAt + Math.min(wait, SECOND / room.sendRate()));
            }
        }
    }

    private void standStill() {
        advancedAt = System.nanoTime();
        if (halting && !halted.isDone()) {
            halted.complete(Optional.of(save()));
        }
    }

    private void advance(long now) {
        room.advance(now - advancedAt);
        advancedAt = now;
        failures.check();
        count();
        if (room.isClosed() || occupancy.isAbandoned()) {
            retire("The room has closed, because it was empty");
        } else if (keeper != null && isSaveDue(now) && !keeper.isWriting()) {
            savedAt = now;
            savedPlayers = listing().players();
            keeper.write(save());
        }
    }

    /** A player who is in no save would have no seat after a crash, so a join brings the next save forward. */
    private boolean isSaveDue(long now) {
        return now - savedAt >= rooms.savePeriodNanos
                || (listing().players() != savedPlayers && now - savedAt >= SECOND);
    }

    /** A room that was made on demand takes its save with it. A standing room will be back at the next start. */
    private void retire(String reason) {
        if (keeper != null && onDemand) {
            keeper.delete();
        } else if (keeper != null) {
            keeper.write(save());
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

    private Save save() {
        return new Save(name, game, onDemand, room.toBytes());
    }

    private void runAt(long time) {
        rooms.schedule(this::run, time - System.nanoTime());
    }
}
