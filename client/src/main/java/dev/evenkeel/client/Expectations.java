package dev.evenkeel.client;

import dev.evenkeel.protocol.Field;
import dev.evenkeel.protocol.Schema;
import dev.evenkeel.protocol.Shape;
import java.util.List;

/** Holds a client's own schema against the server's. The server may have more, but nothing less or different. */
final class Expectations {
    private Expectations() {}

    static void check(Schema expected, Schema actual) {
        check("kind", expected.kinds(), actual.kinds());
        check("event", expected.events(), actual.events());
        check("command", expected.commands(), actual.commands());
    }

    static <S extends Shape> S find(String sort, String name, List<S> shapes) {
        return shapes.stream()
                .filter(shape -> shape.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "The server has no " + sort + " '" + name + "'. It has " + shapes));
    }

    private static void check(String sort, List<? extends Shape> expected, List<? extends Shape> actual) {
        for (Shape shape : expected) {
            Shape theirs = find(sort, shape.name(), actual);
            for (Field<?> field : shape.fields()) {
                Field<?> their = theirs.findField(field.name());
                if (!field.isServerOnly() && (their == null || their.type() != field.type())) {
                    throw new IllegalArgumentException("This client expects " + field + " to be " + field.type()
                            + ", but on the server it is " + (their == null ? "missing" : their.type()));
                }
            }
        }
    }
}
