package dev.evenkeel.creatures;

import dev.evenkeel.protocol.DoubleField;
import dev.evenkeel.protocol.EnumField;
import dev.evenkeel.protocol.IntField;
import dev.evenkeel.protocol.Kind;
import dev.evenkeel.protocol.LongField;
import java.util.List;

/** The fields that make a kind's entities creatures. Clients get the species, the size and the color. */
final class Body {
    final Kind kind;
    final EnumField<Species> species;
    final DoubleField size;
    final IntField color;
    final DoubleField vx;
    final DoubleField vy;

    /** The heading while the speed is 0. At any other speed the velocity tells it. */
    final DoubleField restingHeading;

    final LongField birthTick;

    /** A bit for each behavior that the creature has, so that a tick visits no others. */
    final LongField behaviors;

    /** A bit for each behavior whose actions have started and not stopped. */
    final LongField running;

    /** The farthest from 0 that a position can be. */
    final double edge;

    Body(Kind kind, List<Species> allSpecies) {
        if (!kind.isPositioned() || !(kind.findField("x") instanceof DoubleField x)) {
            throw new IllegalArgumentException(kind + " has no position. Declare it positioned().");
        }
        this.kind = kind;
        edge = x.max();
        species = kind.enumeration("species", allSpecies);
        size = kind.decimal("size", 1.0 / 16).range(0, Species.MAX_SIZE);
        color = kind.integer("color").range(0, 0xffffff);
        vx = kind.exact("vx").serverOnly();
        vy = kind.exact("vy").serverOnly();
        restingHeading = kind.exact("resting heading").serverOnly();
        birthTick = kind.longInteger("birth tick").serverOnly();
        behaviors = kind.longInteger("behaviors").serverOnly();
        running = kind.longInteger("running").serverOnly();
    }

    Species speciesNamed(String name) {
        return species.values().get(species.indexOf(name));
    }
}
