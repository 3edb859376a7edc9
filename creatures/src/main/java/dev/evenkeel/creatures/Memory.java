package dev.evenkeel.creatures;

import dev.evenkeel.protocol.Kind;
import dev.evenkeel.protocol.LongField;
import dev.evenkeel.protocol.RefField;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The fields in which each creature keeps the state of one behavior. */
final class Memory {
    final Plan plan;

    /** The index of the behavior whose turns choose its targets: its own, or an earlier one's. */
    final int chooser;

    /** What the last turn chose, nearest first. */
    final RefField[] targets;

    /** The first tick of the present run or rest, if a timer or a one-off needs it. */
    final @Nullable LongField since;

    /** It shares its targets with the first of the earlier behaviors that {@linkplain Plan#choosesLike chooses alike}. */
    Memory(Plan plan, Kind kind, List<Memory> earlier) {
        this.plan = plan;
        String name = plan.behavior.name();
        chooser = IntStream.range(0, earlier.size())
                .filter(i -> earlier.get(i).plan.choosesLike(plan))
                .findFirst()
                .orElse(earlier.size());
        targets = chooser < earlier.size()
                ? earlier.get(chooser).targets
                : IntStream.range(0, plan.capacity)
                        .mapToObj(i -> kind.reference(name + " target " + i).serverOnly())
                        .toArray(RefField[]::new);
        since = plan.timed ? kind.longInteger(name + " since").serverOnly() : null;
    }
}
