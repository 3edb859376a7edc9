package dev.evenkeel.protocol;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Something that has fields: a kind, an event or a command. It can have at most 255. Declare them on one thread, before
 * its {@link Schema} is in use; after that any thread may use it.
 */
public abstract sealed class Shape permits Kind, MessageType {
    final Schema schema;

    private final String name;
    private final int index;
    private final List<Field<?>> fields = new ArrayList<>();
    private final Map<String, Field<?>> fieldsByName = new HashMap<>();

    Shape(Schema schema, String name, int index) {
        this.schema = schema;
        this.name = name;
        this.index = index;
    }

    /** Declares a boolean. */
    public final BooleanField bool(String name) {
        return add(new BooleanField(this, name));
    }

    /** Declares a 32-bit integer. */
    public final IntField integer(String name) {
        return add(new IntField(this, name));
    }

    /** Declares a 64-bit integer. */
    public final LongField longInteger(String name) {
        return add(new LongField(this, name));
    }

    /** Declares a number that the server keeps exactly and clients get to the nearest {@code step}. */
    public final DoubleField decimal(String name, double step) {
        return add(new DoubleField(this, name, FieldType.DECIMAL, step));
    }

    /** Declares degrees, which clients get from 0 up to 360, to an eighth, and interpolate the short way round. */
    public final DoubleField angle(String name) {
        return add(new DoubleField(this, name, FieldType.ANGLE, DoubleField.ANGLE_STEP));
    }

    /** Declares a double that travels bit for bit. It costs far more bytes than a {@linkplain #decimal decimal}. */
    public final DoubleField exact(String name) {
        return add(new DoubleField(this, name, FieldType.DOUBLE, 0));
    }

    /** Declares one of a list of values, such as {@code List.of(Team.values())}. Each is known by its string form. */
    public final <T> EnumField<T> enumeration(String name, List<T> values) {
        return add(new EnumField<>(this, name, values));
    }

    /** Declares text of at most {@code maxBytes} bytes in UTF-8, up to 65,535. */
    public final TextField text(String name, int maxBytes) {
        return add(new TextField(this, name, maxBytes));
    }

    /** Declares at most {@code maxBytes} bytes, up to 65,535. */
    public final BytesField bytes(String name, int maxBytes) {
        return add(new BytesField(this, name, maxBytes));
    }

    /** Declares the handle of an entity. It reads as 0 once that entity is dead, and for those who cannot see it. */
    public final RefField reference(String name) {
        return add(new RefField(this, name));
    }

    /** The name by which clients and saves know it. */
    public final String name() {
        return name;
    }

    /** The schema that has it. */
    public final Schema schema() {
        return schema;
    }

    /** Its place in the schema's list of kinds, of events or of commands. */
    public final int index() {
        return index;
    }

    /** The fields, built-in ones too, in the order declared. */
    public final List<Field<?>> fields() {
        return Collections.unmodifiableList(fields);
    }

    /** The field of this name, if there is one. */
    public final @Nullable Field<?> findField(String name) {
        return fieldsByName.get(name);
    }

    @Override
    public final String toString() {
        return name;
    }

    private <F extends Field<?>> F add(F field) {
        schema.declare(fields, field, field.name(), "fields");
        fieldsByName.put(field.name(), field);
        return field;
    }
}
