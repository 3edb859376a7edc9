package dev.evenkeel.creatures;

import dev.evenkeel.protocol.RefField;
import dev.evenkeel.world.World;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A short cut for the commonest behaviors, those that do nothing but approach or flee one remembered target. A creature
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

    Thrusters(Population population, List<Memory> memories) {
        this.population = population;
        world = population.world;
        body = population.body;
        wrap = population.wrap;
        targets = new RefField[memories.size()];
        thrusts = new double[memories.size()];
        for (int i = 0; i < targets.length; i++) {
            Plan plan = memories.get(i).plan;
            boolean plain = plan.selective && plan.capacity == 1 && !plan.timed && plan.rechecked.length == 0;
            if (plain && plan.actions.length == 1 && plan.actions[0] instanceof Actions.Approach approach) {
                covered |= 1L << i;
                targets[i] = memories.get(i).targets[0];
                thrusts[i] = approach.rate() * (1.0 / world.tickRate());
            }
        }
    }

    boolean coverAll() {
        return Long.bitCount(covered) == targets.length;
    }

    boolean cover(long behaviors) {
        return (behaviors & ~covered) == 0;
    }

    void act(long self) {
        double x = world.x(self);
        double y = world.y(self);
        double vx = world.get(self, body.vx);
        double vy = world.get(self, body.vy);
        long running = 0;
        for (long left = world.get(self, body.behaviors); left != 0; left &= left - 1) {
            int behavior = Long.numberOfTrailingZeros(left);
            long target = world.get(self, targets[behavior]);
            if (target == 0) {
                continue;
            }
            running |= 1L << behavior;
            double dx = world.x(target) - x;
            double dy = world.y(target) - y;
            if (wrap != null) {
                dx = wrap.dx(dx);
                dy = wrap.dy(dy);
            }
            double distance = Math.sqrt(dx * dx + dy * dy);
            if (distance > 0) {
                double scale = thrusts[behavior] / distance;
                vx += dx * scale;
                vy += dy * scale;
            }
        }
        world.set(self, body.running, running);
        if (running != 0) {
            population.setVelocity(self, vx, vy);
        }
    }
}
