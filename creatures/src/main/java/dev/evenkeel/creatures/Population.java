package dev.evenkeel.creatures;

import dev.evenkeel.world.Rules;
import dev.evenkeel.world.ThinkRule;
import dev.evenkeel.world.World;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The creatures of one kind in one room: their births, bodies and behaviors. Use it on the room's thread; a condition
 * may read it on any. A creature's behaviors act in the order in which the kind's {@link Creatures} first met them.
 */
public final class Population {
    final World world;
    final Body body;

    private final Routine[] routines;
    private final Map<Behavior, Routine> routineOf = new HashMap<>();
    private final Factor[] factors;
    private final int ceiling;
    private final Actor actor;
    private final Motion motion;

    /** No creature's radius is greater. It only bounds searches, so it need not be saved, or ever shrink. */
    private double radiusBound;

    Population(Creatures creatures, World world, Rules rules) {
        this.world = world;
        body = creatures.body;
        factors = creatures.factors.toArray(Factor[]::new);
        ceiling = creatures.ceiling;
        actor = new Actor(this, world);
        motion = new Motion(actor.tickSeconds());
        rules.index(body.species);
        routines = new Routine[creatures.memories.size()];
        for (int i = 0; i < routines.length; i++) {
            routines[i] = new Routine(this, rules, creatures, i);
            routineOf.put(routines[i].behavior(), routines[i]);
        }
        rules.act(body.kind, this::act).named(body.kind.name() + " act");
        rules.act(body.kind, this::move).named(body.kind.name() + " move");
        rules.onSpawn(body.kind, self -> world.set(self, body.birthTick, world.tick()));
        rules.onRestore(() -> world.forEach(body.kind, this::coverRadius));
    }

    /** Creates one of a species, at a random heading. Returns 0 instead if the population is at its ceiling. */
    public long spawn(String speciesName, double x, double y) {
        Species species = body.speciesNamed(speciesName);
        if (world.count(body.kind) >= ceiling) {
            return 0;
        }
        long self = world.spawn(body.kind, x, y);
        world.set(self, body.species, species);
        world.set(self, body.color, species.color);
        setSize(self, species.size);
        launch(self, species.speed, world.random() * 360);
        for (int i = 0; i < species.behaviors.size(); i++) {
            give(self, species.behaviors.get(i));
        }
        return self;
    }

    /** Whether a handle names a living creature of this kind. */
    public boolean has(long entity) {
        return world.is(entity, body.kind);
    }

    /** The species of a creature. */
    public Species species(long creature) {
        return world.get(creature, body.species);
    }

    /** The seconds since a creature was born, or 0 for an entity of another kind. */
    public double ageSeconds(long entity) {
        return has(entity) ? (double) (world.tick() - world.get(entity, body.birthTick)) / world.tickRate() : 0;
    }

    /** The area of a creature, or 0 for an entity of another kind. */
    public double size(long entity) {
        return has(entity) ? world.get(entity, body.size) : 0;
    }

    /** The radius of a circle of that {@link #size}. */
    public double radius(long entity) {
        return Math.sqrt(size(entity) / Math.PI);
    }

    /** Sets the area, from 0 to {@link Species#MAX_SIZE}. */
    public void setSize(long creature, double area) {
        world.set(creature, body.size, area);
        coverRadius(creature);
    }

    /** Units a second. */
    public double speed(long creature) {
        double vx = world.get(creature, body.vx);
        double vy = world.get(creature, body.vy);
        return Math.sqrt(vx * vx + vy * vy);
    }

    /** Degrees from 0 to 360. A creature at rest has the heading that it last had. */
    public double heading(long creature) {
        double vx = world.get(creature, body.vx);
        double vy = world.get(creature, body.vy);
        return vx == 0 && vy == 0 ? world.get(creature, body.restingHeading) : degrees(vx, vy);
    }

    /** Sets the velocity, as units a second along a heading. */
    public void launch(long creature, double speed, double heading) {
        double radians = StrictMath.toRadians(Require.finite("heading", heading));
        Require.notNegative("speed", speed);
        setVelocity(creature, speed * StrictMath.cos(radians), speed * StrictMath.sin(radians));
        world.set(creature, body.restingHeading, heading - 360 * Math.floor(heading / 360));
    }

    /** Adds to the velocity, in units a second. */
    public void addVelocity(long creature, double vx, double vy) {
        setVelocity(creature, world.get(creature, body.vx) + vx, world.get(creature, body.vy) + vy);
    }

    /** Gives one creature a behavior, unless it has it. */
    public void give(long creature, Behavior behavior) {
        routine(behavior).give(creature);
    }

    /** Takes a behavior from one creature, if it has it. */
    public void take(long creature, Behavior behavior) {
        routine(behavior).take(creature);
    }

    /** The behaviors of a creature, in the order that they act. */
    public List<Behavior> behaviors(long creature) {
        long bits = world.get(creature, body.behaviors);
        return Arrays.stream(routines)
                .filter(routine -> (bits & routine.bit) != 0)
                .map(Routine::behavior)
                .toList();
    }

    /** The living targets that a creature's behavior remembers, nearest first. */
    public long[] targets(long creature, Behavior behavior) {
        Actor witness = new Actor(this, world);
        witness.self = creature;
        routine(behavior).recall(witness);
        return Arrays.copyOf(witness.targets, witness.targetCount);
    }

    /**
     * The rule that takes a behavior's turns, for its cost, its tiers and each creature's next turn. Switch it on and
     * off only through {@link #give} and {@link #take}.
     */
    public ThinkRule turns(Behavior behavior) {
        return routine(behavior).turns;
    }

    /** Nothing farther than this from a creature can touch it. */
    double reach(long creature) {
        return radius(creature) + radiusBound;
    }

    static double degrees(double dx, double dy) {
        double degrees = StrictMath.toDegrees(StrictMath.atan2(dy, dx));
        return degrees < 0 ? degrees + 360 : degrees;
    }

    private void act(long self) {
        actor.self = self;
        long left = world.get(self, body.behaviors);
        while (left != 0) {
            Routine routine = routines[Long.numberOfTrailingZeros(left)];
            left &= left - 1;
            if (routine.act(actor)) {
                left &= world.isAlive(self) ? world.get(self, body.behaviors) : 0;
            }
        }
    }

    private void move(long self) {
        double x = world.x(self);
        double y = world.y(self);
        double vx = world.get(self, body.vx);
        double vy = world.get(self, body.vy);
        motion.advance(self, x, y, vx, vy);
        for (Factor factor : factors) {
            factor.apply(motion);
        }
        if (motion.vx() != vx || motion.vy() != vy) {
            setVelocity(self, motion.vx(), motion.vy());
        }
        if (motion.x() != x || motion.y() != y) {
            double edge = body.edge;
            world.move(self, Motion.clamp(motion.x(), -edge, edge), Motion.clamp(motion.y(), -edge, edge));
        }
    }

    private void setVelocity(long creature, double vx, double vy) {
        if (vx == 0 && vy == 0) {
            world.set(creature, body.restingHeading, heading(creature));
        }
        world.set(creature, body.vx, Require.finite("vx", vx));
        world.set(creature, body.vy, Require.finite("vy", vy));
    }

    private void coverRadius(long creature) {
        radiusBound = Math.max(radiusBound, radius(creature));
    }

    private Routine routine(Behavior behavior) {
        Routine routine = routineOf.get(behavior);
        if (routine == null) {
            throw new IllegalArgumentException(
                    body.kind + " has no behavior '" + behavior + "'. Add it with Creatures.Builder.behaviors.");
        }
        return routine;
    }
}
