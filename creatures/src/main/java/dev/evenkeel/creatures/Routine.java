package dev.evenkeel.creatures;

import dev.evenkeel.protocol.LongField;
import dev.evenkeel.protocol.RefField;
import dev.evenkeel.world.Rules;
import dev.evenkeel.world.Search;
import dev.evenkeel.world.ThinkRule;
import dev.evenkeel.world.Thought;
import dev.evenkeel.world.World;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One behavior in one room. Its turns only choose. Timers, hooks and actions all belong to the tick, so that they keep
 * real time whatever the period, and turns can run in parallel.
 */
final class Routine {
    final ThinkRule turns;
    final long bit;

    private final Population population;
    private final World world;
    private final Body body;
    private final Plan plan;
    private final RefField[] targets;
    private final @Nullable LongField since;

    /** A bit for each other behavior that has the same turns and targets. */
    private final long twins;

    /** {@code earlier} holds the routines before this one, with one of which it may share its turns. */
    Routine(Population population, Rules rules, Creatures creatures, Routine[] earlier, int index) {
        this.population = population;
        world = population.world;
        body = creatures.body;
        bit = 1L << index;
        Memory memory = creatures.memories.get(index);
        plan = memory.plan;
        targets = memory.targets;
        since = memory.since;
        twins = IntStream.range(0, creatures.memories.size())
                .filter(other -> other != index && creatures.memories.get(other).chooser == memory.chooser)
                .mapToLong(other -> 1L << other)
                .sum();
        turns = memory.chooser == index
                ? rules.think(body.kind, plan.behavior.period(), thought(population, memory, creatures.parallel))
                        .named(body.kind.name() + " " + plan.behavior.name())
                        .offAtSpawn()
                : earlier[memory.chooser].turns;
        if (creatures.parallel) {
            turns.parallel();
        }
    }

    private static Thought thought(Population population, Memory memory, boolean parallel) {
        if (memory.targets.length == 0) {
            return (self, elapsedTicks) -> {};
        }
        if (!parallel && memory.plan.wantsOnlyNearest() && population.wrap == null) {
            World world = population.world;
            Search search = population.newSearch(memory.plan);
            RefField target = memory.targets[0];
            double range = memory.plan.range;
            return (self, elapsedTicks) ->
                    world.set(self, target, search.around(self, range).nearest());
        }
        if (!parallel) {
            Scout scout = new Scout(population, memory);
            return (self, elapsedTicks) -> scout.choose(self);
        }
        // A ThreadLocal would keep the room alive for as long as any thread that ever served it.
        Map<Thread, Scout> scouts = new ConcurrentHashMap<>();
        Function<Thread, Scout> hire = thread -> new Scout(population, memory);
        return (self, elapsedTicks) ->
                scouts.computeIfAbsent(Thread.currentThread(), hire).choose(self);
    }

    Behavior behavior() {
        return plan.behavior;
    }

    void give(long self) {
        if (isSet(self, body.behaviors)) {
            return;
        }
        flip(self, body.behaviors);
        if (!hasTwin(self)) {
            turns.switchOn(self);
            population.pace.apply(self, turns, plan.behavior.period());
        }
        restartTimer(self, world.tick() + 1);
    }

    /** Times its turns afresh, after a change of thinking or of tier. */
    void repace(long self) {
        if (isSet(self, body.behaviors)) {
            turns.freePhase(self);
            population.pace.apply(self, turns, plan.behavior.period());
        }
    }

    void take(long self) {
        if (!isSet(self, body.behaviors)) {
            return;
        }
        flip(self, body.behaviors);
        if (!hasTwin(self)) {
            turns.switchOff(self);
            for (RefField target : targets) {
                world.set(self, target, 0);
            }
        }
        if (isSet(self, body.running)) {
            Actor actor = new Actor(population, world);
            actor.self = self;
            stop(actor);
        }
    }

    /** Runs for one tick. Returns whether any action was called, after which anything may have changed. */
    boolean act(Actor actor) {
        recall(actor);
        boolean wasRunning = isSet(actor.self, body.running);
        if ((plan.selective && actor.targetCount == 0) || !timersAllow(actor.self, wasRunning)) {
            if (wasRunning) {
                stop(actor);
            }
            return wasRunning;
        }
        if (!wasRunning) {
            if (world.get(actor.self, body.birthTick) == world.tick()) {
                // Otherwise a line of offspring could fill the world within one tick.
                return false;
            }
            switchOver(actor.self);
            callEach(actor, Action::start);
        }
        callEach(actor, Action::act);
        return true;
    }

    /** Hands the actor the remembered targets that still count. */
    void recall(Actor actor) {
        actor.targetCount = 0;
        int count = 0;
        for (RefField field : targets) {
            long target = world.get(actor.self, field);
            if (target != 0 && Plan.allKeep(plan.rechecked, actor, target)) {
                actor.targets[count++] = target;
            }
        }
        actor.targetCount = count;
    }

    /** Calls the actions in order, until one of them kills the creature or takes this behavior from it. */
    private void callEach(Actor actor, BiConsumer<Action, Actor> call) {
        for (Action action : plan.actions) {
            if (!world.isAlive(actor.self) || !isSet(actor.self, body.running)) {
                return;
            }
            if (!action.isOneOff() || isFiring(actor.self)) {
                actor.dropDeadTargets();
                call.accept(action, actor);
            }
        }
    }

    private boolean isFiring(long self) {
        return since != null && (world.tick() - world.get(self, since)) % plan.behavior.period() == 0;
    }

    private void stop(Actor actor) {
        switchOver(actor.self);
        actor.targetCount = 0;
        for (Action action : plan.actions) {
            if (world.isAlive(actor.self)) {
                action.stop(actor);
            }
        }
    }

    /** A timer counts the present tick, so the state that the behavior is not in counts as one tick long. */
    private boolean timersAllow(long self, boolean running) {
        if (since == null) {
            return true;
        }
        long ticks = world.tick() - world.get(self, since) + 1;
        double tickRate = world.tickRate();
        return (running ? ticks : 1) / tickRate < plan.runsUnderSeconds
                && (running ? 1 : ticks) / tickRate > plan.restsOverSeconds;
    }

    private void switchOver(long self) {
        flip(self, body.running);
        restartTimer(self, world.tick());
    }

    private void restartTimer(long self, long firstTick) {
        if (since != null) {
            world.set(self, since, firstTick);
        }
    }

    private boolean hasTwin(long self) {
        return (world.get(self, body.behaviors) & twins) != 0;
    }

    private boolean isSet(long self, LongField bits) {
        return (world.get(self, bits) & bit) != 0;
    }

    private void flip(long self, LongField bits) {
        world.set(self, bits, world.get(self, bits) ^ bit);
    }
}
