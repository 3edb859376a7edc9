package dev.evenkeel.creatures;

import dev.evenkeel.protocol.RefField;
import dev.evenkeel.world.Search;
import dev.evenkeel.world.World;

/** Takes the turns of one behavior on one thread: it asks the spatial index, and writes down the answer. */
final class Scout {
    private final World world;
    private final Population population;
    private final Plan plan;
    private final RefField[] targets;
    private final Actor actor;
    private final Search search;
    private final long[] found;

    Scout(Population population, Memory memory) {
        this.population = population;
        world = population.world;
        plan = memory.plan;
        targets = memory.targets;
        actor = new Actor(population, world);
        found = new long[targets.length];
        search = world.search(plan.targetKind);
        if (plan.targetSpecies != null) {
            search.among(population.body.species, population.body.speciesNamed(plan.targetSpecies));
        }
        if (plan.filters.length > 0) {
            search.where(target -> Plan.allKeep(memory.plan.filters, actor, target));
        }
    }

    void choose(long self) {
        actor.self = self;
        double range = plan.touching ? Math.min(plan.range, population.reach(self)) : plan.range;
        int count = search.around(self, range).nearest(found);
        for (int i = 0; i < targets.length; i++) {
            world.set(self, targets[i], i < count ? found[i] : 0);
        }
    }
}
