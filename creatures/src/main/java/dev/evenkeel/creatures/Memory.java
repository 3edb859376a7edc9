package dev.evenkeel.creatures;

import dev.evenkeel.protocol.Kind;
import dev.evenkeel.protocol.LongField;
import dev.evenkeel.protocol.RefField;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The fields in which each creature keeps the state of one behavior. */
final class Memory {
    final Plan plan;

    /** What the last turn chose, nearest first. */
    final RefField[] targets;

    /** The first tick of the present run or rest, if a timer or a one-off needs it. */
    final @Nullable LongField since;

    Memory(Plan plan, Kind kind) {
        this.plan = plan;
        String name = plan.behavior.name();
        targets = IntStream.range(0, plan.capacity)
                .mapToObj(i -> kind.reference(name + " target " + i).serverOnly())
                .toArray(RefField[]::new);
        since = plan.timed ? kind.longInteger(name + " since").serverOnly() : null;
    }
}
