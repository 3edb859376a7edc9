package dev.evenkeel.cluster;

import dev.evenkeel.server.internal.Host;
import dev.evenkeel.server.internal.Threads;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the rooms that run on this node in step with its lease. The lobby thread changes it, and any may read it. */
final class Tenures {
    private static final Logger LOG = LoggerFactory.getLogger(Tenures.class);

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
        stop(tenure -> !tenure.mayRun(), Tenure::park);
        byName.values().removeIf(Tenure::isOver);
        lease.roster().rooms().forEach((name, row) -> {
            if (row.node().equals(lease.id)) {
                attend(byName.computeIfAbsent(name, given -> new Tenure(name, row, lease, store, writer)));
            }
        });
    }

    /** Passes on an idle room, if the store has found that another node has too few. */
    void level() {
        Tenure surplus = byName.get(lease.roster().surplus());
        if (surplus != null && !lease.isCutOff()) {
            Threads.await(surplus.handOver());
        }
    }

    void handOverAll() {
        stop(tenure -> true, Tenure::handOver);
        Threads.finish(writer);
    }

    private void attend(Tenure tenure) {
        try {
            if (!lease.isCutOff()) {
                tenure.attend(host);
            }
        } catch (ClusterException failure) {
            LOG.debug("A room has to wait: {}", failure.getMessage());
        }
    }

    private void stop(Predicate<Tenure> which, Function<Tenure, CompletableFuture<Void>> how) {
        Threads.await(CompletableFuture.allOf(
                byName.values().stream().filter(which).map(how).toArray(CompletableFuture<?>[]::new)));
    }

    private Map<String, Beat.Report> reports() {
        return byName.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, entry -> entry.getValue().report()));
    }
}
