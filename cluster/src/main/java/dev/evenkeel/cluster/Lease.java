package dev.evenkeel.cluster;

import dev.evenkeel.server.internal.Host;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A node's right to run the rooms that the store has given it, which each beat renews. The node counts the lease from
 * before it sends a beat, and the store from when that arrives, so the node always stops first. Thread-safe.
 */
final class Lease {
    static final String CUT_OFF = "The cluster's store is unreachable";

    private static final Logger LOG = LoggerFactory.getLogger(Lease.class);

    final String id = UUID.randomUUID().toString();

    private final Duration length;
    private final Store store;
    private final Host host;
    private final URI address;
    private final Supplier<Map<String, Beat.Report>> reports;
    private volatile Grant grant;
    private volatile boolean cutOff;
    private volatile boolean leaving;
    private volatile boolean ended;

    private record Grant(Roster roster, long askedAtNanos) {}

    Lease(Store store, Host host, URI address, Duration length, Supplier<Map<String, Beat.Report>> reports) {
        this.store = store;
        this.host = host;
        this.address = address;
        this.length = length;
        this.reports = reports;
        grant = new Grant(Roster.EMPTY, System.nanoTime() - length.toNanos());
    }

    /** The latest roster, however old. */
    Roster roster() {
        return grant.roster;
    }

    /** Whether the last beat failed. */
    boolean isCutOff() {
        return cutOff;
    }

    /** While beats fail, other calls fail at once instead of queuing behind each other's time-outs. */
    void requireStore() throws ClusterException {
        if (isCutOff()) {
            throw new ClusterException(CUT_OFF);
        }
    }

    boolean covers(String room, long fence) {
        Grant held = grant;
        return System.nanoTime() - held.askedAtNanos < length.toNanos() && isGiven(held.roster, room, fence);
    }

    /** Whether the room was this node's when it last heard. */
    boolean wasGiven(String room, long fence) {
        return isGiven(roster(), room, fence);
    }

    /** A roster from no earlier than a moment, so that many who ask at once share one beat. */
    synchronized Roster rosterSince(long nanos) throws ClusterException {
        return grant.askedAtNanos - nanos > 0 ? roster() : renew(Beat.Request.NONE);
    }

    synchronized Roster renew(Beat.Request request) throws ClusterException {
        long now = System.nanoTime();
        try {
            grant = new Grant(store.beat(beat(request)).orElseThrow(this::addressTaken), now);
        } catch (ClusterException failure) {
            if (!cutOff && hasBegun()) {
                LOG.error(
                        "{}. Rooms go on for up to {} s, then wait for it.", failure.getMessage(), length.toSeconds());
            }
            cutOff = true;
            throw failure;
        }
        if (cutOff) {
            LOG.info("The store answers again");
        }
        cutOff = false;
        return roster();
    }

    /** Waits until no earlier node holds this address, and until the cluster has settled. */
    void begin(long beatMillis) throws ClusterException, InterruptedException {
        long deadline = System.nanoTime() + length.plusSeconds(1).toNanos();
        while (store.beat(beat(Beat.Request.NONE)).isEmpty()) {
            if (System.nanoTime() - deadline > 0) {
                throw addressTaken();
            }
            Thread.sleep(beatMillis);
        }
        while (!renew(Beat.Request.NONE).settled()) {
            Thread.sleep(beatMillis);
        }
    }

    /** Renews the lease if it can. A failure has been logged, and gives a roster that names no node. */
    Roster tryRenew(Beat.Request request) {
        try {
            return renew(request);
        } catch (ClusterException logged) {
            return Roster.EMPTY;
        }
    }

    /** From now on, the node gets no more rooms. */
    void giveNotice() {
        leaving = true;
        announce();
    }

    /** Lets other nodes have the rooms at once, and tells which got them. */
    Roster end() {
        ended = true;
        return announce();
    }

    private Roster announce() {
        return hasBegun() && !isCutOff() ? tryRenew(Beat.Request.NONE) : Roster.EMPTY;
    }

    private boolean hasBegun() {
        return !roster().nodes().isEmpty();
    }

    private Beat beat(Beat.Request request) {
        Beat.Node node = new Beat.Node(
                address,
                ended ? 0 : length.toMillis(),
                leaving,
                host.roomLimit(),
                host.standingRooms(),
                host.offeredGames());
        return new Beat(id, node, reports.get(), request);
    }

    private boolean isGiven(Roster roster, String room, long fence) {
        Roster.Room row = roster.rooms().get(room);
        return row != null && row.fence() == fence && row.node().equals(id);
    }

    private ClusterException addressTaken() {
        return new ClusterException("Another node has the address " + address + ", and each needs its own");
    }
}
