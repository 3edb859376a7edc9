package dev.evenkeel.world.internal.frames;

import dev.evenkeel.protocol.internal.BitWriter;
import dev.evenkeel.protocol.internal.Handles;
import dev.evenkeel.protocol.internal.Layout;
import dev.evenkeel.world.internal.state.Store;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Builds the body of a feed's next frame from what its clients lack, and updates the feed as if they had it. */
final class FrameBuilder {
    /** Room in front of the body for the longest head. */
    static final int HEADROOM = 40;

    private static final int AUDITED_PER_FRAME = 64;

    final BitWriter body = new BitWriter();

    // Of the body that was built last.
    boolean isEmpty;
    boolean isComplete;
    boolean isAudited;
    int eventCount;
    long missedEvents;

    private final Store store;
    private final Traffic traffic;
    private final Section[] sections;
    private final Triage triage;
    private long tick;

    FrameBuilder(Store store, Layout[] layouts, Traffic traffic) {
        this.store = store;
        this.traffic = traffic;
        sections = new Section[layouts.length];
        Arrays.setAll(sections, kind -> new Section(store.tables[kind], layouts[kind]));
        triage = new Triage(store, sections);
    }

    void build(Feed feed, long tick) {
        this.tick = tick;
        plan(feed);
        eventCount = feed.events.queue.size();
        write(feed);
        isComplete = fits(feed);
        if (isComplete) {
            feed.waited.clear();
            feed.ready = true;
        } else {
            trim(feed);
        }
        commit(feed);
        // Audits go on until one whole pass has followed the last change.
        feed.auditPassesLeft = isEmpty ? feed.auditPassesLeft : 2;
        isAudited = feed.sight.terms.audited() && isComplete && feed.auditPassesLeft > 0;
        if (isAudited) {
            audit(feed);
        }
    }

    private void plan(Feed feed) {
        Sight sight = feed.sight;
        sight.aim();
        // Children are found through their parents, so then every kind has to be surveyed.
        boolean byFamily = false;
        for (Section section : sections) {
            byFamily |= section.table.kind.isChild() && !sight.seesAll(section.table.kind);
        }
        for (Section section : sections) {
            Mirror mirror = feed.mirrors[section.table.kind.index()];
            if (!section.table.kind.isChild()) {
                if (mirror.stale || byFamily) {
                    section.survey(sight);
                }
                section.plan(sight, mirror, mirror.stale || byFamily);
                for (int i = 0; byFamily && i < section.candidates().size(); i++) {
                    surveyChildren(section.table.handles[section.candidates().get(i)]);
                }
            }
        }
        for (Section section : sections) {
            Mirror mirror = feed.mirrors[section.table.kind.index()];
            if (section.table.kind.isChild()) {
                if (mirror.stale && !byFamily) {
                    section.surveyAll();
                }
                section.plan(sight, mirror, mirror.stale || byFamily);
            }
            section.additions.measure(sight, mirror);
            section.changes.measure(sight, mirror);
            mirror.stale = !section.followsWrites(sight);
        }
    }

    private void surveyChildren(long parent) {
        for (long child = store.firstChild(parent); child != 0; child = store.nextSibling(child)) {
            sections[Handles.kind(child)].nearby.add(Handles.slot(child));
            surveyChildren(child);
        }
    }

    private void write(Feed feed) {
        body.reset(HEADROOM);
        for (int kind = 0; kind < sections.length; kind++) {
            if (!sections[kind].isEmpty()) {
                sections[kind].write(body, feed.mirrors[kind], feed.lastFrame, feed.scaleAt(tick));
            }
        }
        body.flag(false);
        feed.events.write(body, eventCount);
    }

    private boolean fits(Feed feed) {
        return body.byteLength() <= feed.sight.terms.byteBudget();
    }

    /** Sizes depend on the fitted codes, so it guesses how many units fit, and guesses again until they do. */
    private void trim(Feed feed) {
        int units = triage.rank(feed, feed.eventFirst);
        while (units > 1 && !fits(feed)) {
            double share = 0.97 * (feed.sight.terms.byteBudget() - HEADROOM) / (body.byteLength() - HEADROOM);
            units = Math.max(1, (int) (units * share));
            eventCount = triage.keep(feed, units);
            write(feed);
        }
        feed.ready |= !triage.settle(feed, units);
        feed.framesSinceJoin += feed.ready ? 0 : 1;
        feed.eventFirst = !feed.eventFirst;
        feed.markStale();
    }

    private void commit(Feed feed) {
        boolean anyEntities = false;
        for (int kind = 0; kind < sections.length; kind++) {
            if (!sections[kind].isEmpty()) {
                sections[kind].commit(feed.mirrors[kind], feed.lastFrame + 2, traffic, feed.viewers.size());
                anyEntities = true;
            }
            if (isComplete) {
                feed.mirrors[kind].caughtUpWith(store.tables[kind]);
            }
        }
        if (anyEntities) {
            feed.sentEntities(tick);
        }
        for (int i = 0; i < eventCount; i++) {
            feed.events.removeOldest();
        }
        missedEvents = feed.events.missed;
        feed.events.missed = 0;
        isEmpty = !anyEntities && eventCount == 0 && missedEvents == 0;
        traffic.bodies += isEmpty ? 0 : 1;
    }

    /** Adds the true values of the next few entities, for clients to hold against their own. */
    private void audit(Feed feed) {
        List<Long> audited = new ArrayList<>();
        for (int kind = Handles.kind(feed.auditCursor); kind < sections.length; kind++) {
            Mirror mirror = feed.mirrors[kind];
            for (int rank = mirror.seek(0, feed.auditCursor);
                    rank < mirror.size && audited.size() < AUDITED_PER_FRAME; ) {
                audited.add(mirror.handles[rank++]);
            }
        }
        boolean passEnded = audited.size() < AUDITED_PER_FRAME;
        feed.auditCursor = passEnded ? 0 : audited.get(audited.size() - 1) + 1;
        feed.auditPassesLeft -= passEnded ? 1 : 0;
        body.count(audited.size());
        audited.forEach(entity -> feed.sight.row(entity).write(body.number(entity)));
    }
}
