package dev.evenkeel.world;

import dev.evenkeel.protocol.Kind;
import java.util.NoSuchElementException;
import java.util.PrimitiveIterator;
import java.util.function.Consumer;

/** A rule that runs for each entity of a kind on every tick, in order of handle. */
public final class ActRule extends Rule<ActRule> {
    private final Consumer<PrimitiveIterator.OfLong> loop;
    private final Batch batch = new Batch();
    private boolean parallel;

    ActRule(World world, Kind kind, String name, Consumer<PrimitiveIterator.OfLong> loop) {
        super(world, kind, name);
        this.loop = loop;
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
            world.crew.run(batch, table.size());
            return;
        }
        for (int from = 0, end = table.size(); from < end; from += Crew.BATCH) {
            batch.run(from, Math.min(from + Crew.BATCH, end));
        }
    }

    /** The entities in a range of slots that have this rule on, as each is reached. */
    private final class Batch implements Crew.Jobs, PrimitiveIterator.OfLong {
        private int slot;
        private int end;
        private long taken;

        @Override
        public void run(int from, int to) {
            slot = from;
            end = to;
            // A loop that takes none would take none the next time either.
            do {
                taken = 0;
                try {
                    loop.accept(this);
                } catch (RuntimeException thrown) {
                    if (parallel) {
                        world.crew.fail(slot - 1, statistics.name, taken, thrown);
                    } else {
                        world.rules.fail(statistics.name, taken, thrown);
                    }
                }
            } while (taken != 0 && hasNext());
        }

        @Override
        public Crew.Jobs forHelper() {
            return new Batch();
        }

        @Override
        public boolean hasNext() {
            while (slot < end && (table.handles[slot] == 0 || state(slot) == 0)) {
                slot++;
            }
            return slot < end;
        }

        @Override
        public long nextLong() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            taken = table.handles[slot++];
            return taken;
        }
    }
}
