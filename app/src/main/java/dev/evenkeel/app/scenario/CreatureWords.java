package dev.evenkeel.app.scenario;

import dev.evenkeel.creatures.Action;
import dev.evenkeel.creatures.Actions;
import dev.evenkeel.creatures.Condition;
import dev.evenkeel.creatures.Conditions;
import dev.evenkeel.creatures.Factor;
import dev.evenkeel.creatures.Factors;
import dev.evenkeel.games.sandbox.Sandbox;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;

/** The conditions, actions and factors of one creature scenario. */
final class CreatureWords {
    private static final double MAX_AMOUNT = 1_000_000_000;

    private final Vocabulary<Condition> conditions = new Vocabulary<>("condition");
    private final Vocabulary<Action> actions = new Vocabulary<>("action");
    private final Vocabulary<Factor> factors = new Vocabulary<>("factor");
    private final Stage stage;
    private final List<String> species;
    private final Set<String> givenTags = new TreeSet<>();
    private final List<Node> soughtTags = new ArrayList<>();

    CreatureWords(Stage stage, List<String> species) {
        this.stage = stage;
        this.species = species;
        conditions
                .valued("species", name -> Conditions.species(species(name)))
                .valued("tag", tag -> Conditions.tag(soughtTag(tag)))
                .valued("within", range -> Conditions.within(amount(range)))
                .bare("touching", Conditions.touching())
                .bare("no_bigger", Conditions.noBigger())
                .valued("older_than", seconds -> Conditions.olderThan(amount(seconds)))
                .bare("nearest", Conditions.nearest())
                .bare("one", Conditions.one())
                .valued("active_less_than", seconds -> Conditions.activeLessThan(amount(seconds)))
                .valued("inactive_longer_than", seconds -> Conditions.inactiveLongerThan(amount(seconds)));
        actions.valued("approach", rate -> Actions.approach(rate(rate)))
                .valued("flee", rate -> Actions.flee(rate(rate)))
                .bare("face", Actions.face())
                .valued("turn", turn -> angled(turn, Actions::turn))
                .valued("accelerate", rate -> Actions.accelerate(rate(rate)))
                .valued("push", rate -> Actions.push(rate(rate)))
                .valued("pull", rate -> Actions.pull(rate(rate)))
                .bare("destroy", Actions.destroy())
                .bare("eat", Actions.eat())
                .valued("tag", tag -> Actions.tag(givenTag(tag)))
                .valued("blend", CreatureWords::blend)
                .bare("breed", Actions.breed())
                .valued("spawn", litter -> Actions.spawn(litter(litter)))
                .valued("explode", litter -> Actions.explode(litter(litter)))
                .valued("shoot", litter -> Actions.shoot(litter(litter)))
                .valued("wander", rate -> Actions.wander(rate(rate)))
                .valued("separate", rate -> Actions.separate(rate(rate)))
                .valued("align", rate -> Actions.align(rate(rate)))
                .valued("cohere", rate -> Actions.cohere(rate(rate)));
        factors.bare("enclosure", Factors.enclosure(0, 0, stage.width(), stage.height()))
                .valued("enclosure", edges -> bounded(edges, Factors::enclosure))
                .bare("wrap_around", Factors.wrapAround(0, 0, stage.width(), stage.height()))
                .valued("wrap_around", edges -> bounded(edges, Factors::wrapAround))
                .valued("speed_limit", limit -> Factors.speedLimit(amount(limit)))
                .valued("accelerator", accelerator -> angled(accelerator, Factors::accelerator))
                .bare("gravity", Factors.gravity())
                .valued("gravity", rate -> Factors.accelerator(rate(rate), 90))
                .valued("friction", rate -> Factors.friction(amount(rate)))
                .valued("population_limit", most -> Factors.populationLimit(most.integer(0, Sandbox.MAX_CREATURES)));
    }

    List<Condition> conditions(Node list) {
        return conditions.readAll(list);
    }

    List<Action> actions(Node list) {
        return actions.readAll(list);
    }

    List<Factor> factors(Node list) {
        return factors.readAll(list);
    }

    /** A tag that a creature is born with, or can be given. */
    String givenTag(Node tag) {
        String name = tag.newName(Set.of());
        givenTags.add(name);
        return name;
    }

    /** Refuses a condition on a tag that no creature could ever have. Call it when the whole file is read. */
    void checkTags() {
        soughtTags.forEach(tag -> tag.oneOf("tag", givenTags));
    }

    static double amount(Node value) {
        return value.number(0, MAX_AMOUNT);
    }

    static double degrees(Node value) {
        return value.number(-360, 360);
    }

    private String soughtTag(Node tag) {
        soughtTags.add(tag);
        return tag.text();
    }

    private String species(Node name) {
        return name.oneOf("species", species);
    }

    /** A name of a species for each birth, from a name, a {@code {species, count}}, or a list of those. */
    private String[] litter(Node value) {
        List<String> names = new ArrayList<>();
        for (Node item : value.isList() ? value.list(1, Actions.MAX_LITTER, "species") : List.of(value)) {
            if (item.isMapping()) {
                int count = item.allow("species", "count").integer("count", 1, Actions.MAX_LITTER, 1);
                names.addAll(Collections.nCopies(count, species(item.get("species"))));
            } else {
                names.add(species(item));
            }
            if (names.size() > Actions.MAX_LITTER) {
                throw item.error(
                        "this makes " + names.size() + " at once, and the limit is " + Actions.MAX_LITTER + ".");
            }
        }
        return names.toArray(String[]::new);
    }

    private Factor bounded(Node edges, Bounded factor) {
        edges.allow("left", "top", "right", "bottom");
        double left = edges.number("left", 0, stage.width(), 0);
        double top = edges.number("top", 0, stage.height(), 0);
        double right = edges.number("right", 0, stage.width(), stage.width());
        double bottom = edges.number("bottom", 0, stage.height(), stage.height());
        if (left >= right || top >= bottom) {
            throw edges.error("'left' must be less than 'right', and 'top' less than 'bottom'.");
        }
        return factor.at(left, top, right, bottom);
    }

    private static Action blend(Node value) {
        value.allow("rate", "color");
        return Actions.blend(amount(value.get("rate")), value.get("color").color());
    }

    private static double rate(Node value) {
        return value.number(-MAX_AMOUNT, MAX_AMOUNT);
    }

    private static <T> T angled(Node value, BiFunction<Double, Double, T> word) {
        value.allow("rate", "angle");
        return word.apply(rate(value.get("rate")), degrees(value.get("angle")));
    }

    private interface Bounded {
        Factor at(double left, double top, double right, double bottom);
    }
}
