package dev.evenkeel.world;

import dev.evenkeel.protocol.Kind;
import java.util.function.LongConsumer;

/** A rule that runs for each entity of a kind on every tick, in order of handle. */
public final class ActRule extends Rule<ActRule> {
    private final LongConsumer action;

    ActRule(World world, Kind kind, String name, LongConsumer action) {
        super(world, kind, name);
        this.action = action;
    }

    @Override
    long start(long entity) {
        return 1;
    }

    @Override
    void stop(long state) {}

    void run() {
        for (int slot = 0, end = table.size(); slot < end; slot++) {
            long entity = table.handles[slot];
            if (entity != 0 && state(slot) != 0) {
                try {
                    action.accept(entity);
                } catch (RuntimeException thrown) {
                    world.rules.fail(statistics.name, entity, thrown);
                }
            }
        }
    }
}
