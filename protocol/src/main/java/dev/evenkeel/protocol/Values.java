package dev.evenkeel.protocol;

/**
 * Reads the fields of a message, or of an entity as a client has it. Fields are found by name, so those of a client's
 * own schema work on a server that has since gained others. Asking for a field that is not there, or that has another
 * type, throws an {@link IllegalArgumentException}.
 */
public interface Values {
    /**
     * The value of a field, boxed: a {@code Boolean}, {@code Integer}, {@code Long}, {@code Double}, {@code String}
     * or {@code byte[]}. An enum gives its name, and a reference its handle.
     */
    Object get(String field);

    /** The value of a field. */
    default boolean get(BooleanField field) {
        return as(Boolean.class, field);
    }

    /** The value of a field. */
    default int get(IntField field) {
        return as(Integer.class, field);
    }

    /** The value of a field. */
    default long get(LongField field) {
        return as(Long.class, field);
    }

    /** The value of a field, to its step. */
    default double get(DoubleField field) {
        return as(Double.class, field);
    }

    /** The value of a field. */
    default <T> T get(EnumField<T> field) {
        return field.values().get(field.indexOf(as(String.class, field)));
    }

    /** The value of a field. */
    default String get(TextField field) {
        return as(String.class, field);
    }

    /** A copy of the value of a field. */
    default byte[] get(BytesField field) {
        return as(byte[].class, field);
    }

    /** The handle in a field, or 0. */
    default long get(RefField field) {
        return as(Long.class, field);
    }

    private <T> T as(Class<T> type, Field<?> field) {
        Object value = get(field.name());
        if (!type.isInstance(value)) {
            throw new IllegalArgumentException(field + " is declared as " + field.type() + ", but holds " + value);
        }
        return type.cast(value);
    }
}
