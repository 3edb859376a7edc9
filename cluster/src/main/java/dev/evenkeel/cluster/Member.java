package dev.evenkeel.cluster;

import dev.evenkeel.server.internal.Directory;
import dev.evenkeel.server.internal.Host;
import dev.evenkeel.server.internal.Listing;
import dev.evenkeel.server.internal.Retry;
import dev.evenkeel.server.internal.Threads;
import dev.evenkeel.world.Refusal;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The directory of a server that is a node of a cluster. One thread only beats, so that nothing holds up the lease.
 * Another, the lobby, answers requests and opens and stops rooms.
 */
final class Member implements Directory {
    private static final Logger LOG = LoggerFactory.getLogger(Member.class);
    private static final long BEAT_MILLIS = 500;

    private final Store store;
    private final Tenures tenures;
    private final Lease lease;
    private final ScheduledExecutorService heart = Threads.pool("lease", 1);
    private final ScheduledExecutorService lobby = Threads.pool("lobby", 1);

    private interface Question<T> {
        T ask() throws ClusterException;
    }

    Member(Host host, Store store, URI address, Duration leaseLength) {
        this.store = store;
        tenures = new Tenures(host, store, address, leaseLength);
        lease = tenures.lease;
    }

    @Override
    public void open() throws IOException {
        try {
            lease.begin(BEAT_MILLIS);
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while joining the cluster");
        }
        repeat(heart, BEAT_MILLIS, () -> lease.tryRenew(Beat.Request.NONE));
        tenures.follow();
        repeat(lobby, BEAT_MILLIS / 2, () -> {
            tenures.follow();
            tenures.level();
        });
    }

    @Override
    public List<Listing> listings() {
        return lease.roster().listings(node -> true);
    }

    @Override
    public List<Node> nodes() {
        return lease.roster().describe(lease.id);
    }

    @Override
    public Optional<String> problem() {
        return lease.isCutOff() ? Optional.of(Lease.CUT_OFF) : Optional.empty();
    }

    @Override
    public CompletableFuture<Optional<Place>> find(String room) {
        if (tenures.has(room, Tenure::isRunning)) {
            return CompletableFuture.completedFuture(Optional.of(new Place(room, null)));
        }
        long askedAt = System.nanoTime();
        return inLobby(Retry::new, () -> {
            Roster roster = lease.rosterSince(askedAt);
            return roster.settled() && !roster.rooms().containsKey(room)
                    ? Optional.empty()
                    : Optional.of(locate(roster, room, Retry::new));
        });
    }

    @Override
    public CompletableFuture<Place> create(String game, String room) {
        return request(new Beat.Request(Beat.Verb.CREATE, game, room), Refusal::new);
    }

    @Override
    public CompletableFuture<Place> joinOrCreate(String game) {
        return request(
                new Beat.Request(
                        Beat.Verb.JOIN_OR_CREATE, game, UUID.randomUUID().toString()),
                Retry::new);
    }

    @Override
    public void close() {
        Threads.finish(lobby);
        lease.giveNotice();
        tenures.handOverAll();
        Threads.finish(heart);
        store.close();
    }

    private CompletableFuture<Place> request(Beat.Request request, Function<String, RuntimeException> notYet) {
        return inLobby(reason -> new Refusal(reason + ", so no room can be made"), () -> {
            Roster roster = lease.renew(request);
            if (roster.answer().isEmpty()) {
                throw new Refusal(roster.refusal());
            }
            return locate(roster, roster.answer(), notYet);
        });
    }

    private Place locate(Roster roster, String room, Function<String, RuntimeException> notYet) {
        tenures.follow();
        Roster.Room row = roster.rooms().get(room);
        if (tenures.has(room, Tenure::isRunning)) {
            return new Place(room, null);
        } else if (tenures.has(room, Tenure::isDormant)) {
            throw new Refusal("The room has stopped, or cannot be opened. The server's log says why");
        }
        return roster.addressOf(room)
                .filter(address -> row != null && !row.node().equals(lease.id))
                .map(address -> new Place(room, address))
                .orElseThrow(() -> notYet.apply("The room is waiting for a node to run it"));
    }

    private <T> CompletableFuture<T> inLobby(Function<String, RuntimeException> failure, Question<T> question) {
        Supplier<T> answer = () -> {
            try {
                lease.requireStore();
                return question.ask();
            } catch (ClusterException logged) {
                throw failure.apply(Lease.CUT_OFF);
            }
        };
        try {
            return CompletableFuture.supplyAsync(answer, lobby);
        } catch (RejectedExecutionException closed) {
            return CompletableFuture.failedFuture(new Retry("The node is stopping"));
        }
    }

    private static void repeat(ScheduledExecutorService thread, long millis, Runnable task) {
        Runnable guarded = () -> {
            try {
                task.run();
            } catch (RuntimeException | Error failure) {
                LOG.error("The node failed at its work for the cluster, and will try again", failure);
            }
        };
        Future<?> unused = thread.scheduleWithFixedDelay(guarded, millis, millis, TimeUnit.MILLISECONDS);
    }
}
