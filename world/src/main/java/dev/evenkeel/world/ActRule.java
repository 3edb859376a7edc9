package dev.evenkeel.world;

import dev.evenkeel.protocol.Kind;
import java.util.function.LongConsumer;

/** A rule that runs for each entity of a kind on every tick, in order of handle. */
public final class ActRule extends Rule<ActRule> {
    private final LongConsumer action;
    private final Crew.Jobs slots = new Slots();
    private boolean parallel;

    ActRule(World world, Kind kind, String name, LongConsumer action) {
        super(world, kind, name);
        this.action = action;
    }

    /**
     * Lets it run on the room's {@linkplain Room.Builder#threads threads}, in no defined order, on the terms of a
     * {@linkplain ThinkRule#parallel parallel turn}.
     */
    public ActRule parallel() {
        self().parallel = true;
        return this;
    }

    @Override
    long start(long entity) {
        return 1;
    }

    @Override
    void stop(long state) {}

    void run() {
        if (parallel) {
            world.crew.run(slots, table.size());
            return;
        }
        for (int slot = 0, end = table.size(); slot < end; slot++) {
            long entity = table.handles[slot];
            try {
                slots.run(slot);
            } catch (RuntimeException thrown) {
                world.rules.fail(statistics.name, entity, thrown);
            }
        }
    }

    private final class Slots implements Crew.Jobs {
        @Override
        public void run(int slot) {
            if (table.handles[slot] != 0 && state(slot) != 0) {
                action.accept(table.handles[slot]);
            }
        }

        @Override
        public void fail(int slot, RuntimeException thrown) {
            world.rules.fail(statistics.name, table.handles[slot], thrown);
        }
    }
}
