package dev.evenkeel.world;

import static java.util.Objects.requireNonNull;

import dev.evenkeel.core.internal.Period;
import dev.evenkeel.protocol.Kind;
import dev.evenkeel.turns.Tiers;
import java.util.function.LongToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** A rule that each entity runs every so many ticks. */
public final class ThinkRule extends ScheduledRule<ThinkRule> {
    final Thought thought;
    boolean parallel;

    private @Nullable Tiers tiers;
    private LongToDoubleFunction distance = entity -> 0;

    ThinkRule(World world, Kind kind, String name, Period period, Thought thought) {
        super(world, kind, name, period);
        this.thought = thought;
    }

    /** Makes each entity's period follow a distance, such as to the nearest player, measured after each turn. */
    public ThinkRule tiers(Tiers tiers, LongToDoubleFunction distance) {
        self().tiers = requireNonNull(tiers, "tiers");
        this.distance = requireNonNull(distance, "distance");
        return this;
    }

    /**
     * Lets its turns run on the room's {@linkplain Room.Builder#threads threads}, before the tick's other turns. The
     * result is the same on any number, as long as a turn writes only server-only fields of its own entity that no
     * other turn reads, uses a {@link Search} of its thread's own, and draws on {@link World#random(long, long)}.
     */
    public ThinkRule parallel() {
        self().parallel = true;
        world.turns.anyParallel = true;
        return this;
    }

    /** Changes the ticks between an entity's turns, and frees its phase. The next comes within the new period. */
    public void setPeriod(long entity, int ticks) {
        if (ticks != period(entity)) {
            timetable().setPeriod(task(entity), Period.of(ticks));
        }
    }

    /** The ticks between an entity's turns. */
    public int period(long entity) {
        return timetable().period(task(entity)).ticks();
    }

    @Override
    void takeTurn(long entity, int elapsedTicks) {
        thought.think(entity, elapsedTicks);
        followTiers(entity);
    }

    void followTiers(long entity) {
        if (tiers != null && world.isAlive(entity) && isOn(entity)) {
            setPeriod(entity, tiers.period(distance.applyAsDouble(entity), period(entity)));
        }
    }
}
