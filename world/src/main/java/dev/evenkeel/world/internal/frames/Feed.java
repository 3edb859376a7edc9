package dev.evenkeel.world.internal.frames;

import dev.evenkeel.protocol.EventType;
import dev.evenkeel.protocol.Field;
import dev.evenkeel.protocol.Message;
import dev.evenkeel.protocol.RefField;
import dev.evenkeel.protocol.internal.Handles;
import dev.evenkeel.protocol.internal.Layout;
import dev.evenkeel.protocol.internal.Wire;
import dev.evenkeel.world.Visibility;
import dev.evenkeel.world.internal.state.Store;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Some clients that hold the same and may see the same, and so get the same frame bodies. A client that falls behind
 * or needs something of its own is split off with a copy, and is merged back once it holds the same again.
 */
final class Feed {
    final List<Viewer> viewers = new ArrayList<>();
    final Mirror[] mirrors;
    final Sight sight;
    final Events events;

    /** How many frames each family that the byte budget left out has waited, by the handle of its root. */
    final HandleMap waited = new HandleMap();

    /** Goes up by two with each frame that says anything about entities, so it is never {@link Mirror#NEVER}. */
    int lastFrame;

    /** The tick of that frame, and the ticks between it and the one before. */
    long lastTick;

    long lastGap;

    /** The frames since these clients joined or resumed, counted until they are {@link #ready}. */
    int framesSinceJoin;

    /** Whether everything that was in view at the join has been sent. */
    boolean ready;

    /** Whether an event or an entity goes first in a trimmed frame. It alternates, so that neither starves. */
    boolean eventFirst;

    /** Where the next audit starts. */
    long auditCursor;

    int auditPassesLeft;

    Feed(Store store, Layout[] layouts, @Nullable Visibility[] rules, Terms terms, int eventLimit) {
        mirrors = Arrays.stream(layouts).map(Mirror::new).toArray(Mirror[]::new);
        sight = new Sight(store, rules, mirrors, terms);
        events = new Events(eventLimit);
    }

    void copy(Feed other) {
        for (int kind = 0; kind < mirrors.length; kind++) {
            mirrors[kind].copy(other.mirrors[kind]);
        }
        copyAllButEntities(other);
        waited.copy(other.waited);
        lastFrame = other.lastFrame;
        lastTick = other.lastTick;
        lastGap = other.lastGap;
        framesSinceJoin = other.framesSinceJoin;
        ready = other.ready;
    }

    void copyAllButEntities(Feed other) {
        events.copy(other.events);
        sight.x = other.sight.x;
        sight.y = other.sight.y;
    }

    /** For two feeds on equal terms that lack nothing, or have yet to be sent anything. */
    boolean matches(Feed other) {
        boolean same = sight.x == other.sight.x && sight.y == other.sight.y;
        for (int kind = 0; same && kind < mirrors.length; kind++) {
            same = mirrors[kind].matches(lastFrame, other.mirrors[kind], other.lastFrame);
        }
        return same;
    }

    /** How many times its last change a steady value has changed by a tick, as a {@linkplain Wire#predict scale}. */
    int scaleAt(long tick) {
        return lastGap == 0
                ? Wire.UNSCALED
                : (int) Math.min(Wire.MAX_SCALE, (Wire.UNSCALED * (tick - lastTick) + lastGap / 2) / lastGap);
    }

    void sentEntities(long tick) {
        lastFrame += 2;
        lastGap = tick - lastTick;
        lastTick = tick;
    }

    void markStale() {
        for (Mirror mirror : mirrors) {
            mirror.stale = true;
        }
    }

    /** Called while the entity is still alive, because whether its death is seen is judged at that moment. */
    void noteDeath(long entity) {
        sight.aim();
        if (sight.sees(entity)) {
            Mirror mirror = mirrors[Handles.kind(entity)];
            int rank = mirror.rankOf(entity);
            if (rank >= 0) {
                mirror.died()[rank] = 1;
            }
            if (events.names(entity)) {
                events.keepRemains(entity, sight.row(entity));
            }
        }
    }

    /** Queues an event, with its references to hidden entities blanked. {@code subject} is what it is about, or 0. */
    void queue(EventType type, byte[] values, long subject) {
        sight.aim();
        if (subject != 0 && !sight.sees(subject)) {
            return;
        }
        LongStream.Builder names = LongStream.builder().add(subject);
        Message seen = type.fromBytes(values);
        for (Field<?> field : type.fields()) {
            if (field instanceof RefField reference) {
                seen.set(reference, sight.sees(seen.get(reference)) ? seen.get(reference) : 0);
                names.add(seen.get(reference));
            }
        }
        events.add(new Events.Event(
                type.index(),
                seen.toBytes(),
                names.build().filter(entity -> entity != 0).toArray()));
    }
}
