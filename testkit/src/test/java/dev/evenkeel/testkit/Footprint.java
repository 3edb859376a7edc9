package dev.evenkeel.testkit;

import dev.evenkeel.world.Room;
import java.lang.reflect.Array;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Counts the array elements and collection entries that Evenkeel's objects hold, to show that memory is flat. */
final class Footprint {
    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private long size;

    static long of(Room room) throws IllegalAccessException {
        Footprint footprint = new Footprint();
        footprint.visit(room);
        return footprint.size;
    }

    private void visit(Object object) throws IllegalAccessException {
        if (object == null || !seen.add(object)) {
            return;
        }
        size += object.getClass().isArray() ? Array.getLength(object) : 1;
        for (Object part : parts(object)) {
            visit(part);
        }
    }

    private static Collection<?> parts(Object object) throws IllegalAccessException {
        if (object instanceof Object[] array) {
            return Arrays.asList(array);
        }
        if (object instanceof Collection<?> collection) {
            return collection;
        }
        if (object instanceof Map<?, ?> map) {
            return map.values();
        }
        List<Object> parts = new ArrayList<>();
        if (object.getClass().getName().matches("dev\\.evenkeel\\.(world|core|protocol)\\..*")) {
            for (var field : object.getClass().getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && !field.getType().isPrimitive()) {
                    field.setAccessible(true);
                    parts.add(field.get(object));
                }
            }
        }
        return parts;
    }
}
