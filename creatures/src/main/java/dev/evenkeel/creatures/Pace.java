package dev.evenkeel.creatures;

import dev.evenkeel.protocol.EnumField;
import dev.evenkeel.protocol.Kind;
import dev.evenkeel.turns.Tiers;
import dev.evenkeel.world.Rules;
import dev.evenkeel.world.ThinkRule;
import dev.evenkeel.world.World;
import java.util.function.LongConsumer;
import java.util.function.LongToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Decides how often the creatures of one room think, from the way of {@link Thinking} and each creature's tier. */
final class Pace {
    private final World world;
    private final Body body;
    private final Thinking initial;
    private final @Nullable EnumField<Thinking> saved;
    private final @Nullable ThinkRule survey;
    private final LongConsumer repace;

    /** A copy of what the world holds. */
    private Thinking thinking;

    /** {@code repace} calls {@link #apply} for each behavior of a creature. */
    Pace(Creatures creatures, World world, Rules rules, LongConsumer repace) {
        this.world = world;
        this.repace = repace;
        body = creatures.body;
        saved = creatures.savedThinking;
        initial = creatures.thinking;
        thinking = initial;
        survey = creatures.distance == null ? null : survey(rules, creatures.distance.apply(world));
        rules.onRestore(this::restore);
    }

    Thinking thinking() {
        return thinking;
    }

    void setThinking(Thinking other) {
        if (saved == null) {
            throw new IllegalStateException(
                    "The thinking of " + body.kind + " is fixed. Call Creatures.Builder.switchable to free it.");
        }
        if (other != thinking) {
            Kind kind = (Kind) saved.shape();
            world.set(world.count(kind) == 0 ? world.spawn(kind) : world.first(kind), saved, other);
            thinking = other;
            world.forEach(body.kind, repace);
        }
    }

    void welcome(long creature, Species species) {
        if (survey != null && species.tiers != null) {
            survey.switchOn(creature);
        }
    }

    /** Times a creature's turns of one behavior. */
    void apply(long creature, ThinkRule turns, int period) {
        int tiered = Math.max(period, world.get(creature, body.tierPeriod));
        turns.setPeriod(creature, thinking == Thinking.EVERY_TICK ? 1 : tiered);
        if (thinking == Thinking.ALL_AT_ONCE) {
            turns.sharePhase(creature, 0);
        }
    }

    /** Measures once for all of a creature's behaviors, which other species may share, and more seldom than they think. */
    private ThinkRule survey(Rules rules, LongToDoubleFunction distance) {
        return rules.think(body.kind, Math.max(1, world.tickRate() / 2), (self, elapsedTicks) -> {
                    Tiers tiers = world.get(self, body.species).tiers;
                    int before = world.get(self, body.tierPeriod);
                    int period = tiers == null ? 0 : tiers.period(distance.applyAsDouble(self), before);
                    if (period != before) {
                        world.set(self, body.tierPeriod, period);
                        repace.accept(self);
                    }
                })
                .named(body.kind.name() + " tiers")
                .offAtSpawn();
    }

    private void restore() {
        if (saved != null) {
            long holder = world.first((Kind) saved.shape());
            thinking = holder == 0 ? initial : world.get(holder, saved);
        }
    }
}
