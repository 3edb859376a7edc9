package dev.evenkeel.creatures;

import static java.util.Objects.requireNonNull;

import dev.evenkeel.world.ActRule;
import dev.evenkeel.world.Cursor;
import dev.evenkeel.world.Rules;
import dev.evenkeel.world.Search;
import dev.evenkeel.world.ThinkRule;
import dev.evenkeel.world.World;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import org.jspecify.annotations.Nullable;

/**
 * The creatures of one kind in one room: their births, bodies and behaviors. Use it on the room's thread; a condition
 * may read it on any. A creature's behaviors act in the order in which the kind's {@link Creatures} first met them.
 */
public final class Population {
    final World world;
    final Body body;
    final @Nullable Wrap wrap;
    final Pace pace;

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
        factors = creatures.factors.stream()
                .filter(factor -> !(factor instanceof Cull.Limit))
                .toArray(Factor[]::new);
        wrap = (Wrap) creatures.factors.stream()
                .filter(Wrap.class::isInstance)
                .findAny()
                .orElse(null);
        pace = new Pace(creatures, world, rules, this::repace);
        ceiling = creatures.ceiling;
        actor = new Actor(this, world);
        motion = new Motion(actor.tickSeconds());
        rules.index(body.species);
        routines = new Routine[creatures.memories.size()];
        for (int i = 0; i < routines.length; i++) {
            routines[i] = new Routine(this, rules, creatures, routines, i);
            routineOf.put(routines[i].behavior(), routines[i]);
        }
        Thrusters thrusters = new Thrusters(this, creatures.memories);
        ActRule acting = rules.actInBatches(body.kind, thrusters::act).named(body.kind.name() + " act");
        if (creatures.parallel && thrusters.coverAll()) {
            acting.parallel();
        }
        rules.actInBatches(body.kind, this::move).named(body.kind.name() + " move");
        creatures.factors.stream()
                .filter(Cull.Limit.class::isInstance)
                .mapToInt(limit -> ((Cull.Limit) limit).creatures())
                .min()
                .ifPresent(limit -> rules.everyTick(body.kind.name() + " limit", new Cull(world, body, limit)));
        rules.onSpawn(body.kind, self -> world.set(self, body.birthTick, world.tick()));
        rules.onRestore(() -> world.forEach(body.kind, this::coverRadius));
    }

    /**
     * Creates one of a species. Returns 0 instead if the population is at its ceiling. One that is born during a tick
     * first acts on the next.
     */
    public long spawn(String speciesName, double x, double y) {
        Species species = body.speciesNamed(speciesName);
        long self = bear(species, x, y);
        if (self != 0) {
            launch(
                    self,
                    species.speed,
                    species.heading.isPresent() ? species.heading.getAsDouble() : world.random() * 360);
            for (int i = 0; i < species.behaviors.size(); i++) {
                give(self, species.behaviors.get(i));
            }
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

    /** Whether an entity is a creature with a tag. */
    public boolean hasTag(long entity, String tag) {
        return has(entity) && (world.get(entity, body.tags) & body.tagBit(tag)) != 0;
    }

    /** The tags of a creature. */
    public List<String> tags(long creature) {
        return body.tagNames(world.get(creature, body.tags));
    }

    /** Gives a creature a tag, unless it has it. */
    public void tag(long creature, String tag) {
        world.set(creature, body.tags, world.get(creature, body.tags) | body.tagBit(tag));
    }

    /** Takes a tag from a creature, if it has it. */
    public void untag(long creature, String tag) {
        world.set(creature, body.tags, world.get(creature, body.tags) & ~body.tagBit(tag));
    }

    /** Units a second along x. */
    public double vx(long creature) {
        return world.get(creature, body.vx);
    }

    /** Units a second along y. */
    public double vy(long creature) {
        return world.get(creature, body.vy);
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
        if ((world.get(creature, body.behaviors) & routine(behavior).bit) != 0) {
            routine(behavior).recall(witness);
        }
        return Arrays.copyOf(witness.targets, witness.targetCount);
    }

    /**
     * The rule that takes a behavior's turns, for its cost, and each creature's period and next turn. Switch it on and
     * off only through {@link #give} and {@link #take}. Behaviors of one period that ask only for the nearest of the
     * same kind and species, within the same range, share the rule of the first.
     */
    public ThinkRule turns(Behavior behavior) {
        return routine(behavior).turns;
    }

    /** When turns are taken now. */
    public Thinking thinking() {
        return pace.thinking();
    }

    /**
     * Changes when turns are taken, for the living and the unborn. This changes the world, so call it from a rule or a
     * command. The creatures must be {@linkplain Creatures.Builder#switchable switchable}.
     */
    public void setThinking(Thinking thinking) {
        pace.setThinking(requireNonNull(thinking, "thinking"));
    }

    /** Creates one that is at rest and has no behaviors yet, or returns 0 at the ceiling. */
    long bear(Species species, double x, double y) {
        if (world.count(body.kind) >= ceiling) {
            return 0;
        }
        long self = world.spawn(body.kind, x, y);
        world.set(self, body.species, species);
        world.set(self, body.color, species.color);
        setSize(self, species.size);
        for (int i = 0; i < species.tags.size(); i++) {
            tag(self, species.tags.get(i));
        }
        pace.welcome(self, species);
        return self;
    }

    void inherit(long child, long parent) {
        for (long left = world.get(parent, body.behaviors); left != 0; left &= left - 1) {
            routines[Long.numberOfTrailingZeros(left)].give(child);
        }
    }

    long shade(long creature) {
        long shade = world.get(creature, body.shade);
        int color = world.get(creature, body.color);
        return Shade.rgb(shade) == color ? shade : Shade.of(color);
    }

    void setShade(long creature, long shade) {
        world.set(creature, body.shade, shade);
        world.set(creature, body.color, Shade.rgb(shade));
    }

    /** A search among the kind and species that a behavior looks for. */
    Search newSearch(Plan plan) {
        Search search = world.search(plan.targetKind);
        return plan.targetSpecies == null ? search : search.among(body.species, body.speciesNamed(plan.targetSpecies));
    }

    /** Nothing farther than this from a creature can touch it. */
    double reach(long creature) {
        return radius(creature) + radiusBound;
    }

    static double degrees(double dx, double dy) {
        double degrees = StrictMath.toDegrees(StrictMath.atan2(dy, dx));
        return degrees < 0 ? degrees + 360 : degrees;
    }

    private void repace(long creature) {
        for (Routine routine : routines) {
            routine.repace(creature);
        }
    }

    /** Runs each of a creature's behaviors for one tick. */
    void act(long self) {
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

    private void move(PrimitiveIterator.OfLong creatures) {
        Cursor own = world.cursor(body.kind);
        while (creatures.hasNext()) {
            long self = creatures.nextLong();
            own.moveTo(self);
            double x = own.x();
            double y = own.y();
            double vx = own.get(body.vx);
            double vy = own.get(body.vy);
            motion.advance(self, x, y, vx, vy);
            for (Factor factor : factors) {
                factor.apply(motion);
            }
            if (!own.moveTo(self)) {
                throw new IllegalStateException("A factor must not despawn the creature that it is moving");
            }
            if (motion.vx() != vx || motion.vy() != vy) {
                setVelocity(own, self, motion.vx(), motion.vy());
            }
            if (motion.x() != x || motion.y() != y) {
                double toX = Motion.clamp(motion.x(), -body.edge, body.edge);
                double toY = Motion.clamp(motion.y(), -body.edge, body.edge);
                if (motion.teleported) {
                    world.teleport(self, toX, toY);
                } else {
                    own.setPosition(toX, toY);
                }
            }
        }
    }

    /** Takes the short way, through a cursor that is at the creature, unless it stops or its speed is no number. */
    void setVelocity(Cursor own, long creature, double vx, double vy) {
        double both = Math.abs(vx) + Math.abs(vy);
        if (both > 0 && both < Double.POSITIVE_INFINITY) {
            own.set(body.vx, vx);
            own.set(body.vy, vy);
        } else {
            setVelocity(creature, vx, vy);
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
