package dev.evenkeel.app.scenario;

import dev.evenkeel.creatures.Action;
import dev.evenkeel.creatures.Actions;
import dev.evenkeel.creatures.Condition;
import dev.evenkeel.creatures.Conditions;
import dev.evenkeel.creatures.Factor;
import dev.evenkeel.creatures.Factors;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The conditions, actions and factors of a creature scenario. Each is written {@code word} or {@code word: value}. */
final class CreatureWords {
    private static final double MAX_AMOUNT = 1_000_000_000;

    private final Vocabulary<Condition> conditions = new Vocabulary<>("condition");
    private final Vocabulary<Action> actions = new Vocabulary<>("action");
    private final Vocabulary<Factor> factors = new Vocabulary<>("factor");

    CreatureWords(Stage stage, List<String> species) {
        conditions
                .valued("species", name -> Conditions.species(name.oneOf("species", species)))
                .valued("within", range -> Conditions.within(amount(range)))
                .bare("touching", Conditions.touching())
                .bare("no_bigger", Conditions.noBigger())
                .valued("older_than", seconds -> Conditions.olderThan(amount(seconds)))
                .bare("nearest", Conditions.nearest())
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
                .valued("spawn", name -> Actions.spawn(name.oneOf("species", species)));
        factors.bare("enclosure", Factors.enclosure(0, 0, stage.width(), stage.height()))
                .valued("speed_limit", limit -> Factors.speedLimit(amount(limit)))
                .valued("accelerator", accelerator -> angled(accelerator, Factors::accelerator))
                .bare("gravity", Factors.gravity())
                .valued("friction", rate -> Factors.friction(amount(rate)));
    }

    Condition condition(Node item) {
        return conditions.read(item);
    }

    Action action(Node item) {
        return actions.read(item);
    }

    Factor factor(Node item) {
        return factors.read(item);
    }

    static double amount(Node value) {
        return value.number(0, MAX_AMOUNT);
    }

    static double degrees(Node value) {
        return value.number(-360, 360);
    }

    private static double rate(Node value) {
        return value.number(-MAX_AMOUNT, MAX_AMOUNT);
    }

    private static <T> T angled(Node value, BiFunction<Double, Double, T> word) {
        value.allow("rate", "angle");
        return word.apply(rate(value.get("rate")), degrees(value.get("angle")));
    }

    /** The words of one sort. */
    private static final class Vocabulary<T> {
        private final String sort;
        private final Set<String> words = new TreeSet<>();
        private final Map<String, T> bare = new HashMap<>();
        private final Map<String, Function<Node, T>> valued = new HashMap<>();

        Vocabulary(String sort) {
            this.sort = sort;
        }

        Vocabulary<T> bare(String word, T meaning) {
            words.add(word);
            bare.put(word, meaning);
            return this;
        }

        Vocabulary<T> valued(String word, Function<Node, T> meaning) {
            words.add(word);
            valued.put(word, meaning);
            return this;
        }

        T read(Node item) {
            if (!item.isMapping()) {
                String word = item.oneOf(sort, words);
                T meaning = bare.get(word);
                if (meaning == null) {
                    throw item.error("the " + sort + " '" + word + "' needs a value, as in '" + word + ": ...'.");
                }
                return meaning;
            }
            if (item.keys().size() != 1) {
                throw item.error("each " + sort + " must be a list item of its own, but this item has "
                        + item.keys().size() + " keys.");
            }
            String word = item.keys().get(0).oneOf(sort, words);
            Function<Node, T> meaning = valued.get(word);
            if (meaning == null) {
                throw item.error("the " + sort + " '" + word + "' takes no value.");
            }
            return meaning.apply(item.get(word));
        }
    }
}
