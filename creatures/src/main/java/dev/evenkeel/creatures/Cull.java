package dev.evenkeel.creatures;

import dev.evenkeel.world.World;
import java.util.function.LongConsumer;

/** Holds a population to a limit by removing the oldest. Of those born on one tick, the lower handle goes first. */
final class Cull implements Runnable {
    private final World world;
    private final Body body;
    private final int limit;
    private final LongConsumer enroll = this::enroll;
    private long[] creatures = {};
    private long[] births = {};
    private int count;

    Cull(World world, Body body, int limit) {
        this.world = world;
        this.body = body;
        this.limit = limit;
    }

    @Override
    public void run() {
        int alive = world.count(body.kind);
        if (alive <= limit) {
            return;
        }
        if (creatures.length < alive) {
            creatures = new long[2 * alive];
            births = new long[2 * alive];
        }
        count = 0;
        world.forEach(body.kind, enroll);
        long lastBirth = birthOfNthOldest(alive - limit);
        removeBornBy(lastBirth - 1);
        removeBornBy(lastBirth);
    }

    private void enroll(long creature) {
        creatures[count] = creature;
        births[count++] = world.get(creature, body.birthTick);
    }

    /** Halves a span of ticks until one is left, which makes no garbage as a sort may. */
    private long birthOfNthOldest(int n) {
        long early = world.tick();
        long late = early;
        for (int i = 0; i < count; i++) {
            early = Math.min(early, births[i]);
        }
        while (early < late) {
            long middle = early + (late - early) / 2;
            if (countBornBy(middle) < n) {
                early = middle + 1;
            } else {
                late = middle;
            }
        }
        return early;
    }

    private int countBornBy(long tick) {
        int born = 0;
        for (int i = 0; i < count; i++) {
            born += births[i] <= tick ? 1 : 0;
        }
        return born;
    }

    private void removeBornBy(long tick) {
        for (int i = 0; i < count && world.count(body.kind) > limit; i++) {
            if (births[i] <= tick) {
                world.despawn(creatures[i]);
            }
        }
    }

    /** Changes no single creature: a {@link Population} reads it as an order to cull after each tick's moves. */
    record Limit(int creatures) implements Factor {
        @Override
        public void apply(Motion motion) {
            throw new UnsupportedOperationException(
                    "A population limit acts on no single creature. Give it to Creatures.Builder.factors.");
        }
    }
}
