package dev.evenkeel.games.sandbox;

import dev.evenkeel.creatures.Behavior;
import dev.evenkeel.creatures.Creatures;
import dev.evenkeel.creatures.Population;
import dev.evenkeel.creatures.Species;
import dev.evenkeel.creatures.Thinking;
import dev.evenkeel.protocol.CommandType;
import dev.evenkeel.protocol.DoubleField;
import dev.evenkeel.protocol.EnumField;
import dev.evenkeel.protocol.LongField;
import dev.evenkeel.protocol.Message;
import dev.evenkeel.protocol.Schema;
import dev.evenkeel.world.Player;
import dev.evenkeel.world.Refusal;
import dev.evenkeel.world.Rules;
import dev.evenkeel.world.World;
import java.util.List;

/** What players do that changes the world, and so is recorded: {@code launch} and {@code think}. */
final class Commands {
    static final double MAX_LAUNCH_SPEED = 10_000;

    private final List<Behavior> behaviors;
    private final Beacons beacons;
    private final CommandType launch;
    private final EnumField<Species> species;
    private final DoubleField x;
    private final DoubleField y;
    private final DoubleField speed;
    private final DoubleField heading;

    /** A bit for each of the behaviors, in their order. */
    private final LongField ticked;

    private final CommandType think;
    private final EnumField<Thinking> thinking;

    Commands(Schema schema, SandboxSettings settings, Creatures creatures, Beacons beacons) {
        behaviors = creatures.behaviors();
        this.beacons = beacons;
        launch = schema.command("launch");
        species = launch.enumeration("species", creatures.speciesField().values());
        x = launch.decimal("x", 1.0 / 16).range(0, Math.ceil(settings.width()));
        y = launch.decimal("y", 1.0 / 16).range(0, Math.ceil(settings.height()));
        speed = launch.decimal("speed", 1.0 / 16).range(0, MAX_LAUNCH_SPEED);
        heading = launch.angle("heading");
        ticked = launch.longInteger("behaviors");
        think = schema.command("think").newestOnly();
        thinking = think.enumeration("thinking", List.of(Thinking.values()));
    }

    void install(World world, Rules rules, Population population) {
        rules.onCommand(launch, (player, order) -> launch(world, population, player, order));
        rules.onCommand(think, (player, order) -> population.setThinking(order.get(thinking)));
    }

    private void launch(World world, Population population, Player player, Message order) {
        long bits = order.get(ticked);
        int highest = Long.SIZE - 1 - Long.numberOfLeadingZeros(bits);
        if (highest >= behaviors.size()) {
            throw new Refusal("There is no behavior " + highest + ". There are " + behaviors.size() + ", from 0.");
        }
        if (beacons.count(world, player) >= Sandbox.MAX_OWNED) {
            throw new Refusal("You have " + Sandbox.MAX_OWNED + " creatures, which is the most for one player.");
        }
        long born = population.spawn(order.get(species).name(), order.get(x), order.get(y));
        if (born == 0) {
            throw new Refusal("The world has no room for another creature.");
        }
        population.launch(born, order.get(speed), order.get(heading));
        for (int i = 0; i < behaviors.size(); i++) {
            if ((bits >>> i & 1) != 0) {
                population.give(born, behaviors.get(i));
            } else {
                population.take(born, behaviors.get(i));
            }
        }
        beacons.adopt(world, player, born);
    }
}
