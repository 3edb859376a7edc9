package dev.evenkeel.world.internal.frames;

import dev.evenkeel.protocol.EventType;
import dev.evenkeel.protocol.internal.Layout;
import dev.evenkeel.world.Link;
import dev.evenkeel.world.Visibility;
import dev.evenkeel.world.internal.state.SlotSet;
import dev.evenkeel.world.internal.state.Store;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keeps a room's clients up to date: sorts them into feeds, and sends each feed its frames. */
public final class Replicator {
    public final Traffic traffic;

    private final Store store;
    private final Layout[] layouts;
    private final @Nullable Visibility[] rules;
    private final int eventLimit;
    private final FrameBuilder builder;
    private final List<Feed> feeds = new ArrayList<>();
    private final List<Viewer> heldBack = new ArrayList<>();
    private final Map<Terms, Feed> leaders = new HashMap<>();
    private long sends;

    public Replicator(Store store, @Nullable Visibility[] rules, int eventLimit) {
        this.store = store;
        this.rules = rules;
        this.eventLimit = eventLimit;
        layouts =
                Arrays.stream(store.tables).map(table -> new Layout(table.kind)).toArray(Layout[]::new);
        traffic = new Traffic(store);
        builder = new FrameBuilder(store, layouts, traffic);
    }

    /** Whether two players with one view can be shown different things. */
    public boolean tellsPlayersApart() {
        return Arrays.stream(rules).anyMatch(Objects::nonNull)
                || Arrays.stream(layouts)
                        .flatMap(layout -> Arrays.stream(layout.lanes))
                        .anyMatch(lane -> lane.field().isOwnerOnly());
    }

    /** Adds a viewer that has no link yet. */
    public Viewer add(Terms terms) {
        Viewer viewer = new Viewer(newFeed(terms), traffic);
        viewer.feed.viewers.add(viewer);
        return viewer;
    }

    public void remove(Viewer viewer) {
        viewer.feed.viewers.remove(viewer);
        if (viewer.feed.viewers.isEmpty()) {
            feeds.remove(viewer.feed);
        }
    }

    /** Gives a viewer a link, and starts from the belief that its client holds nothing. Waiting events are kept. */
    public void attach(Viewer viewer, Link link, long tick, long now) {
        Feed blank = newFeed(viewer.feed.sight.terms);
        blank.copyAllButEntities(viewer.feed);
        move(viewer, blank);
        viewer.attach(link, tick, now);
    }

    public void setTerms(Viewer viewer, Terms terms) {
        if (!terms.equals(viewer.feed.sight.terms)) {
            Feed feed = ownFeed(viewer);
            feed.sight.terms = terms;
            feed.sight.aim();
            feed.markStale();
        }
    }

    public void noteDeath(long entity) {
        for (int i = 0; i < feeds.size(); i++) {
            feeds.get(i).noteDeath(entity);
        }
    }

    /** Queues an event for all who see {@code subject}, or for all if that is 0. */
    public void emit(EventType type, byte[] values, long subject) {
        feeds.forEach(feed -> feed.queue(type, values, subject));
    }

    public void emitTo(Viewer viewer, EventType type, byte[] values) {
        ownFeed(viewer).queue(type, values, 0);
    }

    /** Sends a frame to each client that lacks something, is due one, and can take it. */
    public void send(long tick, long now, long sendGapNanos) {
        collectChanges();
        sends++;
        leaders.clear();
        for (int i = 0; i < feeds.size(); i++) {
            Feed feed = feeds.get(i);
            if (!feed.ready && feed.framesSinceJoin == 0 && feed.events.isEmpty()) {
                feed.sight.aim();
                merge(feed, true);
            }
        }
        leaders.clear();
        // Feeds that are split off on the way are added at the end, and have no turn this time.
        for (int i = 0, count = feeds.size(); i < count; i++) {
            Feed feed = feeds.get(i);
            int every = feed.sight.terms.sendEvery();
            if (sends % every == 0 && splitOffHeldBack(feed, now, every * sendGapNanos)) {
                builder.build(feed, tick);
                for (int v = 0; v < feed.viewers.size(); v++) {
                    feed.viewers.get(v).deliver(builder, tick, now);
                }
                if (builder.isComplete && count > 1) {
                    merge(feed, !builder.isEmpty);
                }
            }
        }
        feeds.removeIf(feed -> feed.viewers.isEmpty());
    }

    private void collectChanges() {
        for (int kind = 0; kind < store.tables.length; kind++) {
            SlotSet changed = store.tables[kind].changed;
            for (int i = 0; i < feeds.size(); i++) {
                Mirror mirror = feeds.get(i).mirrors[kind];
                if (!mirror.stale) {
                    mirror.pending.addAll(changed);
                }
            }
            changed.clear();
        }
    }

    /** Leaves in a feed only the viewers that can take a frame now, and says whether there are any. */
    private boolean splitOffHeldBack(Feed feed, long now, long sendGapNanos) {
        heldBack.clear();
        for (int i = 0; i < feed.viewers.size(); i++) {
            if (!feed.viewers.get(i).canTakeFrame(now, sendGapNanos)) {
                heldBack.add(feed.viewers.get(i));
            }
        }
        if (heldBack.size() == feed.viewers.size()) {
            return false;
        }
        if (!heldBack.isEmpty()) {
            Feed copy = copyOf(feed);
            heldBack.forEach(viewer -> move(viewer, copy));
        }
        return true;
    }

    /** Makes a feed the leader for its terms or, if it holds the same as that leader, hands its viewers over. */
    private void merge(Feed feed, boolean worthComparing) {
        Feed leader = leaders.putIfAbsent(feed.sight.terms, feed);
        if (leader != null && worthComparing && leader.matches(feed)) {
            feed.viewers.forEach(viewer -> viewer.feed = leader);
            leader.viewers.addAll(feed.viewers);
            feed.viewers.clear();
        }
    }

    private Feed ownFeed(Viewer viewer) {
        if (viewer.feed.viewers.size() > 1) {
            move(viewer, copyOf(viewer.feed));
        }
        return viewer.feed;
    }

    private void move(Viewer viewer, Feed feed) {
        remove(viewer);
        viewer.feed = feed;
        feed.viewers.add(viewer);
    }

    private Feed copyOf(Feed feed) {
        Feed copy = newFeed(feed.sight.terms);
        copy.copy(feed);
        return copy;
    }

    private Feed newFeed(Terms terms) {
        Feed feed = new Feed(store, layouts, rules, terms, eventLimit);
        feed.sight.aim();
        feeds.add(feed);
        return feed;
    }
}
