package dev.evenkeel.testkit.simulation;

import dev.evenkeel.client.Entity;
import dev.evenkeel.protocol.DoubleField;
import dev.evenkeel.protocol.Field;
import dev.evenkeel.protocol.FieldType;
import dev.evenkeel.protocol.Kind;
import dev.evenkeel.protocol.RefField;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** What was true at one moment, kept apart from the world, and what the promises let each player see of it. */
record Moment(Map<Long, Thing> things, Map<Integer, Circle> views, boolean hasSecrets) {
    /** {@code values} has every replicated field by name. */
    record Thing(Kind kind, Map<String, Object> values) {
        long parent() {
            return (Long) values.getOrDefault("parent", 0L);
        }

        double number(String field) {
            return (Double) values.get(field);
        }

        Thing with(String field, Object value) {
            Map<String, Object> changed = new HashMap<>(values);
            changed.put(field, value);
            return new Thing(kind, changed);
        }
    }

    /** Around an entity while that lives, and otherwise around the point. */
    record Circle(long entity, double x, double y, double radius) {}

    Moment copy() {
        return new Moment(new HashMap<>(things), new HashMap<>(views), hasSecrets);
    }

    boolean mustSee(int player, long entity) {
        return sees(player, entity, 1);
    }

    boolean maySee(int player, long entity) {
        return sees(player, entity, 1.1000001);
    }

    long root(long entity) {
        long parent = things.get(entity).parent();
        return parent == 0 ? entity : root(parent);
    }

    int owner(long entity) {
        return (Integer) things.get(root(entity)).values.getOrDefault("owner", 0);
    }

    /** The first field in which a replica's entity is not what this player should know, or null. */
    String difference(int player, Entity entity, boolean complete) {
        Thing thing = things.get(entity.handle());
        for (Map.Entry<String, Object> truth : thing.values.entrySet()) {
            Field<?> field = thing.kind.findField(truth.getKey());
            Object expected = field.name().equals("owner") ? (Object) owner(entity.handle()) : truth.getValue();
            Object actual = entity.get(field.name());
            boolean right;
            if (field.isOwnerOnly() && owner(entity.handle()) != player) {
                right = actual.equals("") || actual.equals(0L);
            } else if (field instanceof RefField) {
                expected = maySee(player, (Long) expected) ? expected : 0L;
                right = actual.equals(0L) ? !complete || !mustSee(player, (Long) expected) : actual.equals(expected);
            } else if (field instanceof DoubleField decimal && decimal.step() > 0) {
                double error = (Double) actual - (Double) expected;
                right = Math.abs(field.type() == FieldType.ANGLE ? Math.IEEEremainder(error, 360) : error)
                        <= decimal.step() * 0.50001;
            } else {
                right = Objects.deepEquals(expected, actual);
            }
            if (!right) {
                return field + " is " + actual + " and should be " + expected;
            }
        }
        return null;
    }

    private boolean sees(int player, long entity, double slack) {
        if (!things.containsKey(entity)) {
            return false;
        }
        Thing root = things.get(root(entity));
        if (hasSecrets && root.values.getOrDefault("cloaked", false).equals(true) && owner(entity) != player) {
            return false;
        }
        Circle view = views.get(player);
        if (view == null || !root.kind.isPositioned()) {
            return true;
        }
        Thing followed = things.get(view.entity);
        double x = followed == null ? view.x : followed.number("x");
        double y = followed == null ? view.y : followed.number("y");
        return Math.hypot(root.number("x") - x, root.number("y") - y) <= view.radius * slack;
    }
}
