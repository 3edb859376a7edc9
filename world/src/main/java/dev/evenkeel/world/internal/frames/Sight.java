package dev.evenkeel.world.internal.frames;

import dev.evenkeel.protocol.Field;
import dev.evenkeel.protocol.FieldType;
import dev.evenkeel.protocol.Kind;
import dev.evenkeel.protocol.internal.Handles;
import dev.evenkeel.protocol.internal.Lane;
import dev.evenkeel.protocol.internal.Row;
import dev.evenkeel.world.Player;
import dev.evenkeel.world.Visibility;
import dev.evenkeel.world.internal.state.Store;
import dev.evenkeel.world.internal.state.Table;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the clients of one feed may see: which entities, and which of their values. */
final class Sight {
    /** An entity that is held stays in view this much further out, so that one on the edge does not flicker. */
    private static final double HYSTERESIS = 1.1;

    private final Store store;
    private final @Nullable Visibility[] rules;
    private final Mirror[] mirrors;
    private final boolean anyRules;
    Terms terms;
    double x;
    double y;

    Sight(Store store, @Nullable Visibility[] rules, Mirror[] mirrors, Terms terms) {
        this.store = store;
        this.rules = rules;
        this.mirrors = mirrors;
        this.terms = terms;
        anyRules = Arrays.stream(rules).anyMatch(Objects::nonNull);
    }

    /** Centers the region. Once the entity that it follows is dead, it stays where that was. */
    void aim() {
        Region region = terms.region();
        if (region.entity() == 0) {
            x = region.x();
            y = region.y();
        } else if (store.isAlive(region.entity())) {
            Table table = store.table(region.entity());
            x = table.x(Handles.slot(region.entity()));
            y = table.y(Handles.slot(region.entity()));
        }
    }

    double outerRadius() {
        return terms.region().radius() * HYSTERESIS;
    }

    boolean isBounded(Kind kind) {
        return !kind.isGlobal() && !terms.region().isEverywhere();
    }

    /** Whether every entity of a kind is seen, whatever happens. */
    boolean seesAll(Kind kind) {
        if (terms.omniscient()) {
            return true;
        }
        return kind.isChild()
                ? !anyRules && terms.region().isEverywhere()
                : rules[kind.index()] == null && !isBounded(kind);
    }

    /** Whether an entity that is held stays in view for as long as it is within the outer radius. */
    boolean goesByRegionAlone(Kind kind) {
        return !kind.isChild() && rules[kind.index()] == null;
    }

    boolean sees(long entity) {
        return store.isAlive(entity) && sees(store.table(entity), entity, true, true);
    }

    /** Whether a living entity is seen. With {@code verify}, {@code held} is only a guess, to be checked if it matters. */
    boolean sees(Table table, long entity, boolean held, boolean verify) {
        if (table.kind.isChild()) {
            if (!sees(store.parent(entity))) {
                return false;
            }
        } else if (isBounded(table.kind)) {
            double dx = table.x(Handles.slot(entity)) - x;
            double dy = table.y(Handles.slot(entity)) - y;
            double distanceSquared = dx * dx + dy * dy;
            double radius = terms.region().radius();
            if (distanceSquared > radius * radius
                    && (!held
                            || distanceSquared > outerRadius() * outerRadius()
                            || (verify && mirrors[table.kind.index()].rankOf(entity) < 0))) {
                return false;
            }
        }
        Visibility rule = rules[table.kind.index()];
        Player player = terms.player();
        return rule == null || terms.omniscient() || (player != null && rule.sees(player, entity));
    }

    /** One lane of a visible entity, as these clients may know it. */
    int lane(Table table, int slot, Lane lane) {
        Field<?> field = lane.field();
        long raw = table.columns[field.index()][slot];
        boolean hidden = (field.isOwnerOnly() && !terms.omniscient() && !owns(table, slot))
                || (field.type() == FieldType.REFERENCE && !sees(raw));
        return hidden ? 0 : lane.encode(raw);
    }

    /** All the values of a visible entity. */
    Row row(long entity) {
        Table table = store.table(entity);
        int slot = Handles.slot(entity);
        Row row = new Row(mirrors[table.kind.index()].layout);
        for (int at = 0; at < row.lanes.length; at++) {
            Lane lane = row.layout.lanes[at];
            row.lanes[at] = lane(table, slot, lane);
            if (lane.isBlob() && row.lanes[at] != 0) {
                row.blobs[at] = table.blobs[lane.field().index()][slot];
            }
        }
        return row;
    }

    private boolean owns(Table table, int slot) {
        Player player = terms.player();
        return player != null && table.columns[table.ownerColumn][slot] == player.id();
    }
}
