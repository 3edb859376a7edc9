package dev.evenkeel.cluster;

import dev.evenkeel.server.internal.Host;
import dev.evenkeel.server.internal.Keeper;
import dev.evenkeel.server.internal.Listing;
import dev.evenkeel.server.internal.Save;
import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One room's stay on this node, under one fence. When the lease lapses the room is parked, as a save in memory, and
 * it goes on from there if the store turns out not to have given it to another. The lobby thread opens and stops it.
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
        return writing;
    }

    @Override
    public void write(Save save) {
        writing = true;
        writer.execute(() -> {
            store(save);
            writing = false;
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
                room == null ? 0 : room.maxPlayers(),
                room != null && isRunning() && !room.isInUse(),
                deleted || isDormant());
    }

    /** Does what is owed, if the lease allows: opens the room, or deletes it. The next call makes good a failure. */
    void attend(Host host) throws ClusterException {
        if (deleted && mayRun()) {
            store.delete(name, row.fence());
            deleted = false;
            broken = true;
        } else if (running == null && !broken && mayRun()) {
            open(host, store.read(name, row.fence()));
        }
    }

    CompletableFuture<Void> park() {
        return stop("The server has lost its lease on the room", save -> Optional.empty());
    }

    /** Stops the room between two ticks, stores all of it, and sends its clients to the node that gets it. */
    CompletableFuture<Void> handOver() {
        return stop("The room is moving to another node", save -> store(save) ? release() : Optional.empty());
    }

    /** Even a parked room waits for a read, whose fence proves that the room is still this node's. */
    private void open(Host host, byte[] stored) {
        try {
            Save save = parked != null || stored.length == 0 ? parked : Save.decode(stored);
            running = host.run(name, row.game(), row.onDemand(), save, this);
            parked = null;
            LOG.info("Room '{}' runs here, {}", name, save == null ? "new" : "from its save");
        } catch (IOException | RuntimeException failure) {
            LOG.error("Room '{}' cannot be opened, and its save is kept as it is: {}", name, failure.toString());
            broken = true;
        }
    }

    private CompletableFuture<Void> stop(String reason, Function<Save, Optional<URI>> then) {
        Host.Running room = running;
        if (room == null) {
            return CompletableFuture.completedFuture(null);
        }
        broken = room.isClosed();
        running = null;
        return room.suspend(reason, save -> {
            LOG.info("Room '{}' stops here: {}", name, reason);
            parked = save;
            return then.apply(save);
        });
    }

    private boolean store(Save save) {
        try {
            store.write(name, row.fence(), save.encode());
            return true;
        } catch (IOException failure) {
            LOG.error("Room '{}' could not be saved, and keeps its last save: {}", name, failure.getMessage());
            return false;
        }
    }

    private Optional<URI> release() {
        try {
            return lease.renew(new Beat.Request(Beat.Verb.RELEASE, row.game(), name))
                    .addressOf(name);
        } catch (ClusterException logged) {
            return Optional.empty();
        }
    }
}
