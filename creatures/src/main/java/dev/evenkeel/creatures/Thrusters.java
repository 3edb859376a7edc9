package dev.evenkeel.creatures;

import dev.evenkeel.protocol.RefField;
import dev.evenkeel.world.Cursor;
import dev.evenkeel.world.World;
import java.util.List;
import java.util.PrimitiveIterator;
import org.jspecify.annotations.Nullable;

/**
 * A short cut for the commonest behaviors, those that do nothing but approach or flee one other creature. A creature
 * that has no others gets the result that its {@link Routine}s would give, but its position and velocity are read and
 * written once. It writes nothing that another reads, so any number of threads may act at once.
 */
final class Thrusters {
    private final World world;
    private final Population population;
    private final Body body;
    private final @Nullable Wrap wrap;

    /** A bit for each behavior that is one of these. */
    private long covered;

    // By behavior: where it remembers its target, and its change of speed in a tick.
    private final RefField[] targets;
    private final double[] thrusts;

    /** By behavior: a bit for itself, and for each that follows it without a gap and has the same target. */
    private final long[] runs;

    Thrusters(Population population, List<Memory> memories) {
        this.population = population;
        world = population.world;
        body = population.body;
        wrap = population.wrap;
        targets = new RefField[memories.size()];
        thrusts = new double[memories.size()];
        runs = new long[memories.size()];
        for (int i = targets.length - 1; i >= 0; i--) {
            Plan plan = memories.get(i).plan;
            boolean plain = plan.selective && plan.capacity == 1 && !plan.timed && plan.rechecked.length == 0;
            if (plain
                    && plan.targetKind == body.kind
                    && plan.actions.length == 1
                    && plan.actions[0] instanceof Actions.Approach approach) {
                covered |= 1L << i;
                targets[i] = memories.get(i).targets[0];
                thrusts[i] = approach.rate() * (1.0 / world.tickRate());
                runs[i] = 1L << i | (i + 1 < runs.length && targets[i + 1] == targets[i] ? runs[i + 1] : 0);
            }
        }
    }

    boolean coverAll() {
        return Long.bitCount(covered) == targets.length;
    }

    /** Hands back to the population each creature that has any other behavior. */
    void act(PrimitiveIterator.OfLong creatures) {
        Cursor own = world.cursor(body.kind);
        Cursor target = world.cursor(body.kind);
        while (creatures.hasNext()) {
            long self = creatures.nextLong();
            own.moveTo(self);
            if ((own.get(body.behaviors) & ~covered) != 0) {
                population.act(self);
                continue;
            }
            double x = own.x();
            double y = own.y();
            double vx = own.get(body.vx);
            double vy = own.get(body.vy);
            long running = 0;
            for (long left = own.get(body.behaviors); left != 0; ) {
                int first = Long.numberOfTrailingZeros(left);
                long sharing = left & runs[first];
                left -= sharing;
                if (!target.moveTo(own.get(targets[first]))) {
                    continue;
                }
                running |= sharing;
                double dx = target.x() - x;
                double dy = target.y() - y;
                if (wrap != null) {
                    dx = wrap.dx(dx);
                    dy = wrap.dy(dy);
                }
                double distance = Math.sqrt(dx * dx + dy * dy);
                for (; sharing != 0 && distance > 0; sharing &= sharing - 1) {
                    double scale = thrusts[Long.numberOfTrailingZeros(sharing)] / distance;
                    vx += dx * scale;
                    vy += dy * scale;
                }
            }
            if (running != own.get(body.running)) {
                own.set(body.running, running);
            }
            if (running != 0) {
                population.setVelocity(own, self, vx, vy);
            }
        }
    }
}
