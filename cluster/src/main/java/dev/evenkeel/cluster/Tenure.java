package dev.evenkeel.cluster;

import dev.evenkeel.server.internal.Host;
import dev.evenkeel.server.internal.Keeper;
import dev.evenkeel.server.internal.Listing;
import dev.evenkeel.server.internal.Save;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One room's stay on this node, under one fence. When the lease lapses the room is parked, as a save in memory, and
 * it goes on from there if the store turns out not to have given it to another. The lobby thread opens and stops it.
 * All its saves go through one writer, so that none overtakes a later one.
 */
final class Tenure implements Keeper {
    private static final Logger LOG = LoggerFactory.getLogger(Tenure.class);

    private final String name;
    private final Roster.Room row;
    private final Lease lease;
    private final Store store;
    private final Executor writer;

    private volatile Host.@Nullable Running running;
    private volatile @Nullable Save parked;
    private volatile CompletableFuture<Void> halted = CompletableFuture.completedFuture(null);
    private volatile boolean broken;
    private volatile boolean writing;
    private volatile boolean deleted;

    Tenure(String name, Roster.Room row, Lease lease, Store store, Executor writer) {
        this.name = name;
        this.row = row;
        this.lease = lease;
        this.store = store;
        this.writer = writer;
    }

    @Override
    public boolean mayRun() {
        return lease.covers(name, row.fence());
    }

    @Override
    public boolean isWriting() {
        return writing || lease.isCutOff();
    }

    @Override
    public void write(Save save) {
        writing = true;
        writer.execute(() -> {
            try {
                store(save);
            } catch (IOException failure) {
                LOG.error("Room '{}' could not be saved, and keeps its last save: {}", name, failure.getMessage());
            } finally {
                writing = false;
            }
        });
    }

    @Override
    public void delete() {
        deleted = true;
    }

    boolean isOver() {
        return running == null && !lease.wasGiven(name, row.fence());
    }

    boolean isRunning() {
        Host.Running room = running;
        return room != null && !room.isClosed() && mayRun();
    }

    /** A room that has failed or been closed keeps its name and its save, and is tried again on its next node. */
    boolean isDormant() {
        Host.Running room = running;
        return broken || (room != null && room.isClosed() && !deleted);
    }

    Beat.Report report() {
        Host.Running room = running;
        Listing listing = room == null ? new Listing(name, row.game(), row.tick(), row.players()) : room.listing();
        return new Beat.Report(
                row.game(),
                row.onDemand(),
                row.fence(),
                listing.tick(),
                listing.players(),
                room == null ? row.seats() : room.maxPlayers(),
                room != null && isRunning() && !room.isInUse(),
                deleted || isDormant());
    }

    /**
     * Does what is owed, if the lease allows: opens the room, or deletes it. The next call makes good a failure. No room
     * opens until the store has settled, because old data may name this node for a room that another runs.
     */
    void attend(Host host) throws ClusterException {
        if (deleted && mayRun()) {
            erase();
        } else if (running == null && !broken && lease.roster().settled() && mayRun()) {
            lease.requireStore();
            open(host, store.read(name, row.fence()));
        }
    }

    /** Parks the room between two ticks. Its clients wait for the next roster, and are sent to the node that it names. */
    CompletableFuture<Void> stop(String reason, CompletableFuture<Roster> next) {
        Host.Running room = running;
        if (room == null) {
            return CompletableFuture.completedFuture(null);
        }
        running = null;
        halted = room.halt().thenAccept(save -> {
            LOG.info("Room '{}' stops here: {}", name, reason);
            parked = save.orElse(null);
            broken = save.isEmpty();
        });
        return halted.thenCompose(done -> next).thenCompose(roster -> room.suspend(reason, roster.addressOf(name)));
    }

    /** Brings the store up to date with a room that has been stopped, or fails. */
    CompletableFuture<Void> flush() {
        return halted.thenRunAsync(this::storeRemains, writer);
    }

    /** Even a parked room waits for a read, whose fence proves that the room is still this node's. */
    private void open(Host host, byte[] stored) {
        try {
            Save save = parked != null || stored.length == 0 ? parked : Save.decode(stored);
            running = host.run(name, row.game(), row.onDemand(), save, this);
            parked = null;
            LOG.info("Room '{}' runs here, {}", name, save == null ? "new" : "from its save");
        } catch (IOException | RuntimeException | Error failure) {
            LOG.error("Room '{}' cannot be opened, and its save is kept as it is: {}", name, failure.toString());
            broken = true;
        }
    }

    private void storeRemains() {
        Save save = parked;
        try {
            if (deleted && lease.wasGiven(name, row.fence())) {
                erase();
            } else if (save != null && lease.wasGiven(name, row.fence())) {
                store(save);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private void store(Save save) throws IOException {
        lease.requireStore();
        store.write(name, row.fence(), save.encode());
    }

    private void erase() throws ClusterException {
        lease.requireStore();
        store.delete(name, row.fence());
        broken = true;
        deleted = false;
    }
}
