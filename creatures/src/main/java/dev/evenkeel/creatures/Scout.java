package dev.evenkeel.creatures;

import dev.evenkeel.protocol.RefField;
import dev.evenkeel.world.Search;
import dev.evenkeel.world.World;
import org.jspecify.annotations.Nullable;

/** Takes the turns of one behavior on one thread: it asks the spatial index, and writes down the answer. */
final class Scout {
    private final World world;
    private final Population population;
    private final Plan plan;
    private final @Nullable Wrap wrap;
    private final RefField[] targets;
    private final Actor actor;
    private final Search search;
    private final long[] found;
    private final long[] foundAcross;
    private int count;
    private long drawn;
    private double lowestDraw;

    Scout(Population population, Memory memory) {
        this.population = population;
        world = population.world;
        wrap = population.wrap;
        plan = memory.plan;
        targets = memory.targets;
        actor = new Actor(population, world);
        found = new long[targets.length];
        foundAcross = new long[targets.length];
        search = population.newSearch(plan);
        if (plan.random) {
            search.where(this::draw);
        } else if (plan.filters.length > 0 || wrap != null) {
            search.where(this::keeps);
        }
    }

    void choose(long self) {
        actor.self = self;
        drawn = 0;
        lowestDraw = 1;
        double range = plan.touching ? Math.min(plan.range, population.reach(self)) : plan.range;
        search.around(self, range);
        if (found.length == 1) {
            found[0] = search.nearest();
            count = found[0] == 0 ? 0 : 1;
        } else {
            count = search.nearest(found);
        }
        if (wrap != null) {
            lookAcross(wrap, world.x(self), world.y(self), range);
        }
        for (int i = 0; i < targets.length; i++) {
            world.set(self, targets[i], i < count ? found[i] : drawn);
        }
    }

    private boolean keeps(long target) {
        return target != actor.self && Plan.allKeep(plan.filters, actor, target);
    }

    /**
     * Gives each candidate a random number and notes the lowest, which is fair in whatever order they come. It turns
     * all down, so that the search goes on to the end of its range.
     */
    private boolean draw(long target) {
        double draw =
                world.random(actor.self, 31 * target + plan.behavior.name().hashCode());
        if (draw < lowestDraw && keeps(target)) {
            lowestDraw = draw;
            drawn = target;
        }
        return false;
    }

    /** Asks again from where the creature seems to be beyond the nearer side, the nearer end, and their corner. */
    private void lookAcross(Wrap wrap, double x, double y, double range) {
        double reach = count == found.length ? world.distance(actor.self, found[count - 1]) : range;
        boolean side = wrap.gapX(x) <= reach;
        boolean end = wrap.gapY(y) <= reach;
        if (side) {
            lookFrom(wrap.imageX(x), y, reach);
        }
        if (end) {
            lookFrom(x, wrap.imageY(y), reach);
        }
        if (side && end) {
            lookFrom(wrap.imageX(x), wrap.imageY(y), reach);
        }
    }

    private void lookFrom(double x, double y, double range) {
        int more = search.around(x, y, range).nearest(foundAcross);
        if (more == 0) {
            return;
        }
        // Those already found may be nearer the short way, so all are put in order afresh.
        int before = count;
        count = 0;
        for (int i = 0; i < before; i++) {
            insert(found[i]);
        }
        for (int i = 0; i < more; i++) {
            insert(foundAcross[i]);
        }
    }

    private void insert(long target) {
        double distance = actor.distance(target);
        int at = 0;
        while (at < count && actor.distance(found[at]) <= distance) {
            if (found[at++] == target) {
                return;
            }
        }
        if (at < found.length) {
            count = Math.min(count + 1, found.length);
            System.arraycopy(found, at, found, at + 1, count - at - 1);
            found[at] = target;
        }
    }
}
