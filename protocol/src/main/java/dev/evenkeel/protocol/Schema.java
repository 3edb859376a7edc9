package dev.evenkeel.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The kinds, events and commands of a game.
 *
 * <pre>{@code
 * Schema schema = new Schema();
 * Kind asteroid = schema.kind("asteroid").positioned();
 * IntField ore = asteroid.integer("ore");
 * }</pre>
 *
 * <p>Declare it on one thread. The first room or client that uses it freezes it, and from then on any number of
 * threads may share it. It holds at most 255 kinds, as many events and as many commands.
 */
public final class Schema {
    static final int MAX_COUNT = 255;

    private final List<Kind> kinds = new ArrayList<>();
    private final List<EventType> events = new ArrayList<>();
    private final List<CommandType> commands = new ArrayList<>();
    private volatile boolean frozen;

    /** An empty schema. */
    public Schema() {}

    /** Declares a kind of entity. */
    public Kind kind(String name) {
        return declare(kinds, new Kind(this, name, kinds.size()), name, "kinds");
    }

    /** Declares something that the server tells clients has happened. */
    public EventType event(String name) {
        return declare(events, new EventType(this, name, events.size()), name, "events");
    }

    /** Declares something that clients can ask the server to do. */
    public CommandType command(String name) {
        return declare(commands, new CommandType(this, name, commands.size()), name, "commands");
    }

    /** The kinds, in the order declared. */
    public List<Kind> kinds() {
        return Collections.unmodifiableList(kinds);
    }

    /** The events, in the order declared. */
    public List<EventType> events() {
        return Collections.unmodifiableList(events);
    }

    /** The commands, in the order declared. */
    public List<CommandType> commands() {
        return Collections.unmodifiableList(commands);
    }

    /** Refuses any further declaration. */
    public void freeze() {
        frozen = true;
    }

    void checkOpen(Object changed) {
        if (frozen) {
            throw new IllegalStateException(
                    changed
                            + " comes too late, for the schema is already in use. Declare everything before the first room, client or message.");
        }
    }

    <T> T declare(List<? super T> siblings, T added, String name, String plural) {
        checkOpen(added);
        if (requireNonNull(name, "name").isEmpty() || name.getBytes(UTF_8).length > MAX_COUNT) {
            throw new IllegalArgumentException("A name must have 1 to 255 bytes, but was '" + name + "'");
        }
        if (siblings.stream().anyMatch(sibling -> sibling.toString().equals(added.toString()))) {
            throw new IllegalArgumentException(added + " is declared twice"
                    + (added instanceof Field<?> && name.matches("[xyz]|teleports|owner|parent")
                            ? ". The options of a kind declare fields of this name."
                            : ""));
        }
        if (siblings.size() == MAX_COUNT) {
            throw new IllegalArgumentException(
                    "Cannot declare " + added + ": the limit is " + MAX_COUNT + " " + plural);
        }
        siblings.add(added);
        return added;
    }
}
