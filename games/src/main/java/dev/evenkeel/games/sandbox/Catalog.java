package dev.evenkeel.games.sandbox;

import dev.evenkeel.creatures.Creatures;
import dev.evenkeel.creatures.Population;
import dev.evenkeel.protocol.Schema;
import dev.evenkeel.world.Game;
import dev.evenkeel.world.Room;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The answer to {@code catalog}: all that a page needs to offer its controls. */
final class Catalog {
    private Catalog() {}

    static String toJson(Schema schema, Creatures creatures, int tickRate) {
        return Json.of(Map.of(
                "tick_rate",
                tickRate,
                "max_launch_speed",
                Commands.MAX_LAUNCH_SPEED,
                "speeds",
                Playback.SPEEDS,
                "species",
                species(schema, creatures),
                "behaviors",
                creatures.behaviors().stream()
                        .map(behavior -> Map.of("name", behavior.name(), "period", behavior.period()))
                        .toList()));
    }

    /** Reads what each species is born with from a newborn, in a world of its own. */
    private static List<Object> species(Schema schema, Creatures creatures) {
        List<Object> described = new ArrayList<>();
        Game nursery = (world, rules) -> {
            Population population = creatures.install(world, rules);
            rules.onStart(() -> creatures.speciesField().values().forEach(species -> {
                long born = population.spawn(species.name(), 0, 0);
                described.add(Map.of(
                        "name", species.name(),
                        "color", world.get(born, creatures.colorField()),
                        "behaviors",
                                population.behaviors(born).stream()
                                        .map(creatures.behaviors()::indexOf)
                                        .toList()));
            }));
        };
        Room.builder(schema, nursery).build().close();
        return described;
    }
}
