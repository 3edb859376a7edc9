package dev.evenkeel.app.scenario;

import dev.evenkeel.creatures.Behavior;
import dev.evenkeel.creatures.Factor;
import dev.evenkeel.creatures.Species;
import dev.evenkeel.creatures.Thinking;
import dev.evenkeel.games.sandbox.Sandbox;
import dev.evenkeel.games.sandbox.SandboxSettings;
import dev.evenkeel.games.sandbox.SandboxSettings.Place;
import dev.evenkeel.games.sandbox.SandboxSettings.Stock;
import dev.evenkeel.world.Room;
import dev.evenkeel.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A scenario with {@code game: creatures}. */
final class CreatureScenario implements Scenario {
    private static final int MAX_SPECIES = 250;

    private final Stage stage;
    private final SandboxSettings settings;
    private final Sandbox sandbox;

    private CreatureScenario(Stage stage, SandboxSettings settings) {
        this.stage = stage;
        this.settings = settings;
        sandbox = new Sandbox(settings);
    }

    static Scenario read(Node root) {
        Stage stage = Stage.read(root, "factors", "species");
        Node species = root.get("species");
        CreatureWords words = new CreatureWords(stage, names(species));
        List<Factor> factors = root.list("factors").stream().map(words::factor).toList();
        List<Stock> stock = stock(species.list(), stage, words);
        try {
            return new CreatureScenario(
                    stage, new SandboxSettings(stage.width(), stage.height(), factors, stock, Thinking.STAGGERED));
        } catch (IllegalArgumentException pastALimit) {
            throw species.error(pastALimit.getMessage() + ".");
        }
    }

    @Override
    public String game() {
        return "creatures";
    }

    @Override
    public Stage stage() {
        return stage;
    }

    @Override
    public Room.Builder room() {
        return stage.room(sandbox.schema(), sandbox);
    }

    @Override
    public Map<String, Object> report(World world) {
        return sandbox.report(world);
    }

    @Override
    public Scenario naive() {
        return with(Thinking.EVERY_TICK);
    }

    @Override
    public List<Remedy> remedies() {
        return List.of(
                new Remedy("every Nth tick, all at once", with(Thinking.ALL_AT_ONCE)),
                new Remedy("staggered turns", with(Thinking.STAGGERED)));
    }

    private Scenario with(Thinking thinking) {
        return new CreatureScenario(stage, settings.withThinking(thinking));
    }

    /** Reads all names first, since a behavior may name a species that comes later. */
    private static List<String> names(Node species) {
        if (species.list().isEmpty() || species.list().size() > MAX_SPECIES) {
            throw species.mustBe("a list of 1 to " + MAX_SPECIES + " species");
        }
        List<String> names = new ArrayList<>();
        for (Node one : species.list()) {
            one.allow("name", "count", "at", "heading", "color", "size", "speed", "behaviors");
            names.add(one.get("name").newName(names));
        }
        return names;
    }

    private static List<Stock> stock(List<Node> species, Stage stage, CreatureWords words) {
        List<Stock> stock = new ArrayList<>();
        int total = 0;
        for (Node one : species) {
            int count = one.integer("count", 0, Sandbox.MAX_CREATURES, 1);
            total += count;
            if (total > Sandbox.MAX_CREATURES) {
                throw one.error("this makes " + total + " creatures, and the limit is " + Sandbox.MAX_CREATURES + ".");
            }
            stock.add(new Stock(
                    species(one, words),
                    count,
                    one.find("at").map(at -> stage.place(at, Place::new)).orElse(null),
                    one.find("heading").map(CreatureWords::degrees).orElse(null)));
        }
        return stock;
    }

    private static Species species(Node node, CreatureWords words) {
        String name = node.get("name").text();
        Species.Builder species = Species.named(name);
        node.find("size").ifPresent(size -> species.size(size.number(0, Species.MAX_SIZE)));
        node.find("speed").ifPresent(speed -> species.speed(CreatureWords.amount(speed)));
        node.find("color").ifPresent(color -> species.color(color(color)));
        int number = 0;
        for (Node behavior : node.list("behaviors")) {
            number++;
            species.behaviors(behavior(name + " " + number, behavior, words));
        }
        return species.build();
    }

    private static Behavior behavior(String name, Node node, CreatureWords words) {
        node.allow("every", "remember", "when", "do");
        Behavior.Builder behavior = Behavior.named(name);
        node.find("every").ifPresent(ticks -> behavior.every(ticks.integer(1, Behavior.MAX_PERIOD)));
        node.find("remember").ifPresent(most -> behavior.remembers(most.integer(1, Behavior.MAX_REMEMBERED)));
        node.list("when").forEach(word -> behavior.when(words.condition(word)));
        node.get("do").list().forEach(word -> behavior.does(words.action(word)));
        return behavior.build();
    }

    private static int color(Node color) {
        if (!color.text().matches("#\\p{XDigit}{6}")) {
            throw color.mustBe("a color in quotes, such as \"#8fd3ff\"");
        }
        return Integer.parseInt(color.text().substring(1), 16);
    }
}
