package dev.evenkeel.cluster;

import dev.evenkeel.server.internal.Host;
import dev.evenkeel.server.internal.Threads;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the rooms that run on this node in step with its lease. The lobby thread changes it, and any may read it. */
final class Tenures {
    private static final Logger LOG = LoggerFactory.getLogger(Tenures.class);
    private static final String LAPSED = "The server has lost its lease on the room";
    private static final String MOVING = "The room is moving to another node";
    private static final long PATIENCE_SECONDS = 10;
    private static final long RETRY_MILLIS = 250;

    final Lease lease;

    private final Host host;
    private final Store store;
    private final Map<String, Tenure> byName = new ConcurrentHashMap<>();
    private final ExecutorService writer = Threads.pool("saves", 1);

    Tenures(Host host, Store store, URI address, Duration leaseLength) {
        this.host = host;
        this.store = store;
        lease = new Lease(store, host, address, leaseLength, this::reports);
    }

    boolean has(String room, Predicate<Tenure> quality) {
        Tenure tenure = byName.get(room);
        return tenure != null && quality.test(tenure);
    }

    /** Stops the rooms that the lease no longer covers, and opens those that it has come to. */
    void follow() {
        CompletableFuture<Roster> nowhere = CompletableFuture.completedFuture(Roster.EMPTY);
        Threads.await(each(tenure -> tenure.mayRun() ? nowhere : tenure.stop(LAPSED, nowhere)));
        byName.values().removeIf(Tenure::isOver);
        lease.roster().rooms().forEach((name, row) -> {
            if (row.node().equals(lease.id)) {
                attend(byName.computeIfAbsent(name, given -> new Tenure(name, row, lease, store, writer)));
            }
        });
    }

    /** Passes on an idle room, if the store has found that another node has too few. */
    void level() {
        String room = lease.roster().surplus();
        Tenure surplus = byName.get(room);
        if (surplus != null && !lease.isCutOff()) {
            CompletableFuture<Roster> next = new CompletableFuture<>();
            CompletableFuture<Void> gone = surplus.stop(MOVING, next);
            Threads.await(surplus.flush()
                    .thenApply(stored -> lease.tryRenew(new Beat.Request(Beat.Verb.RELEASE, "", room)))
                    .exceptionally(failure -> Roster.EMPTY)
                    .thenAccept(next::complete));
            Threads.await(gone);
        }
    }

    /** Stops and stores all rooms, and then ends the lease, which gives them to other nodes in one beat. */
    void handOverAll() {
        CompletableFuture<Roster> next = new CompletableFuture<>();
        CompletableFuture<Void> gone = each(tenure -> tenure.stop(MOVING, next));
        CompletableFuture<Void> stored = each(this::insistOnFlush);
        Threads.await(stored.copy().orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS));
        Threads.finish(writer);
        if (!stored.isDone()) {
            LOG.error("Not all rooms could be saved in time. Those will go on from their last saves.");
        }
        next.complete(lease.end());
        Threads.await(gone);
    }

    private CompletableFuture<Void> insistOnFlush(Tenure tenure) {
        Executor later = CompletableFuture.delayedExecutor(RETRY_MILLIS, TimeUnit.MILLISECONDS, writer);
        return tenure.flush().exceptionallyComposeAsync(failure -> insistOnFlush(tenure), later);
    }

    private void attend(Tenure tenure) {
        try {
            tenure.attend(host);
        } catch (ClusterException failure) {
            LOG.debug("A room has to wait: {}", failure.getMessage());
        }
    }

    private CompletableFuture<Void> each(Function<Tenure, CompletableFuture<?>> work) {
        return CompletableFuture.allOf(byName.values().stream().map(work).toArray(CompletableFuture<?>[]::new));
    }

    private Map<String, Beat.Report> reports() {
        return byName.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, entry -> entry.getValue().report()));
    }
}
