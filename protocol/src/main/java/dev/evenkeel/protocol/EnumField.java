package dev.evenkeel.protocol;

import dev.evenkeel.protocol.internal.Ranges;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A field that holds one of a list of at most 65,535 values. It starts as the first.
 *
 * @param <T> the type of the values
 */
public final class EnumField<T> extends Field<EnumField<T>> {
    private final List<T> values;
    private final Map<String, Integer> indexByName = new HashMap<>();

    EnumField(Shape shape, String name, List<T> values) {
        super(shape, name, FieldType.ENUM);
        this.values = Collections.unmodifiableList(new ArrayList<>(values));
        values.forEach(value -> indexByName.put(value.toString(), indexByName.size()));
        if (values.isEmpty() || values.size() > 65_535 || indexByName.size() < values.size()) {
            throw Ranges.refusal(this, values, "given 1 to 65535 values with different names");
        }
    }

    /** The values, in the order declared. */
    public List<T> values() {
        return values;
    }

    /** The place of the value with this name. Throws an {@link IllegalArgumentException} if there is none. */
    public int indexOf(String name) {
        Integer index = indexByName.get(name);
        if (index == null) {
            throw Ranges.refusal(this, name, "one of " + values);
        }
        return index;
    }
}
