package dev.evenkeel.app.scenario;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ScalarEvent;

/**
 * Refuses a file that nests too deeply, or whose aliases stand for too much. It works on the flat stream of events,
 * before anything recurses or follows an alias.
 */
final class Extent {
    private static final int MAX_DEPTH = 32;
    private static final int MAX_REPEATED = 1_000_000;

    private final String file;
    private final Deque<Opening> open = new ArrayDeque<>();
    private final Map<Anchor, Long> lengths = new HashMap<>();

    /** The characters so far with all aliases written out, and one for each separator. */
    private long length;

    private long repeated;

    Extent(String file) {
        this.file = file;
    }

    void add(Event event) {
        if (event instanceof ScalarEvent scalar) {
            long start = length;
            length += scalar.getValue().length() + 1;
            close(new Opening(scalar.getAnchor(), start));
        } else if (event instanceof CollectionStartEvent collection) {
            open.push(new Opening(collection.getAnchor(), length++));
            if (open.size() > MAX_DEPTH) {
                throw error(event, "nested deeper than the limit of " + MAX_DEPTH + " levels.");
            }
        } else if (event instanceof CollectionEndEvent) {
            close(open.pop());
        } else if (event instanceof AliasEvent alias) {
            repeat(alias);
        }
    }

    private void close(Opening value) {
        value.anchor().ifPresent(anchor -> lengths.put(anchor, length - value.start()));
    }

    private void repeat(AliasEvent alias) {
        if (open.stream().anyMatch(outer -> outer.anchor().equals(alias.getAnchor()))) {
            throw error(alias, "this alias stands inside the value that it repeats.");
        }
        long copy = lengths.getOrDefault(alias.getAlias(), 0L);
        length += copy;
        repeated += copy;
        if (repeated > MAX_REPEATED) {
            throw error(alias, "aliases repeat more than the limit of " + MAX_REPEATED + " characters.");
        }
    }

    private BadInput error(Event event, String message) {
        return new BadInput(Yaml.where(file, event.getStartMark()) + message);
    }

    private record Opening(Optional<Anchor> anchor, long start) {}
}
