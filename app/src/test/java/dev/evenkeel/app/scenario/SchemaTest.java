package dev.evenkeel.app.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * Holds {@code scenarios/schema.json} to the loader. Each game has an example, {@code everything/GAME.yaml}, that uses
 * all its keys and words. The tests spoil it in one place at a time, and compare what the loader then asks for with
 * what the schema offers there. So a new key goes into the loader, the schema and that example.
 */
class SchemaTest {
    private static final Path SHIPPED = Path.of("../scenarios");
    private static final JsonNode SCHEMA = JsonMapper.shared().readTree(SHIPPED.resolve("schema.json"));
    private static final Schema VALIDATOR =
            SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7).getSchema(SCHEMA);
    private static final String NONSENSE = "nonsense";

    static Stream<String> games() {
        return SCHEMA.at("/properties/game/enum").valueStream().map(JsonNode::asString);
    }

    static List<Path> files() throws IOException {
        try (Stream<Path> shipped = Files.list(SHIPPED)) {
            return Stream.concat(
                            shipped.filter(file -> file.toString().endsWith(".yaml")), games().map(SchemaTest::example))
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("files")
    void bothAcceptEveryShippedFileAndExample(Path file) {
        JsonNode scenario = read(file);

        assertThat(VALIDATOR.validate(scenario)).isEmpty();
        assertThat(Scenarios.load(file).game()).isEqualTo(scenario.get("game").asString());
    }

    @ParameterizedTest
    @MethodSource("games")
    void bothOfferTheSameGamesKeysAndWords(String game) {
        for (Spot spot : spots(game)) {
            if (spot.offered().size() > 1) {
                JsonNode spoiled = spot.isWord()
                        ? spot.replacedBy(StringNode.valueOf(NONSENSE))
                        : spot.edited(mapping -> mapping.put(NONSENSE, 1));
                String choices = refusal(spoiled).replaceAll(".*The choices are: (.*)\\.", "$1");

                assertThat(choices.split(", ")).as("%s", spot).containsExactlyInAnyOrderElementsOf(spot.offered());
                assertThat(VALIDATOR.validate(spoiled)).as("%s", spot).isNotEmpty();
            }
        }
    }

    @ParameterizedTest
    @MethodSource("games")
    void bothKnowWhichWordsStandAlone(String game) {
        for (Spot spot : spots(game)) {
            if (spot.isWord() && spot.at().last().mayMatchElement()) {
                String word = spot.used().findFirst().orElseThrow();
                String alone = refusal(spot.replacedBy(StringNode.valueOf(word)));
                String valued = refusal(
                        spot.replacedBy(JsonMapper.shared().createObjectNode().putNull(word)));

                assertThat(spot.names("enum").contains(word)).as(word).isNotEqualTo(alone.contains("needs a value"));
                assertThat(spot.names("properties").contains(word))
                        .as(word)
                        .isNotEqualTo(valued.contains("takes no value"));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("games")
    void bothRequireTheSameKeys(String game) {
        for (Spot spot : spots(game)) {
            for (String key : spot.isWord() ? List.<String>of() : spot.value().propertyNames()) {
                JsonNode spoiled = spot.edited(mapping -> mapping.remove(key));

                assertThat(refusal(spoiled).contains("needs the key '" + key + "'"))
                        .as("%s without %s", spot, key)
                        .isEqualTo(!VALIDATOR.validate(spoiled).isEmpty());
            }
        }
    }

    @ParameterizedTest
    @MethodSource("games")
    void bothGiveEachNumberTheSameRange(String game) {
        for (Spot spot : spots(game)) {
            if (spot.value().isNumber()) {
                JsonNode form = spot.formWith("maximum");
                String sort = form.get("type").asString().equals("integer") ? "a whole number" : "a number";

                assertThat(refusal(spot.replacedBy(StringNode.valueOf(NONSENSE))))
                        .as("%s", spot)
                        .contains(sort + " from " + form.get("minimum") + " to " + form.get("maximum") + ",");
            }
        }
    }

    @ParameterizedTest
    @MethodSource("games")
    void theExampleUsesAllThatTheSchemaOffers(String game) {
        List<Spot> spots = spots(game).stream()
                .filter(spot -> !spot.at().toString().equals("/game"))
                .toList();
        for (Spot spot : spots) {
            List<String> used = spots.stream()
                    .filter(other -> other.forms().equals(spot.forms()))
                    .flatMap(Spot::used)
                    .toList();

            assertThat(used).as("%s", spot).containsAll(spot.offered());
        }
    }

    @ParameterizedTest
    @MethodSource("games")
    void theManualNamesAllThatTheSchemaOffers(String game) throws IOException {
        String manual =
                Files.readString(Path.of("../docs/scenarios.md")) + Files.readString(Path.of("../docs/words.md"));
        for (Spot spot : spots(game)) {
            spot.offered().forEach(name -> assertThat(manual).containsPattern("`[^`\\n]*\\b" + name + "\\b"));
        }
    }

    /** The loader's message, or an empty one if it has no objection. */
    private static String refusal(JsonNode scenario) {
        try {
            Scenarios.load(
                    "example", new ByteArrayInputStream(scenario.toString().getBytes(UTF_8)));
            return "";
        } catch (BadInput refused) {
            return refused.getMessage();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    private static JsonNode read(Path file) {
        try {
            return JsonMapper.shared()
                    .valueToTree(new Load(LoadSettings.builder().build()).loadFromString(Files.readString(file)));
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }

    private static Path example(String game) {
        return Path.of("src/test/resources/everything", game + ".yaml");
    }

    private static List<Spot> spots(String game) {
        List<Spot> spots = new ArrayList<>();
        JsonNode example = read(example(game));
        collect(example, JsonPointer.empty(), SCHEMA.get("definitions").get(game), spots);
        return spots;
    }

    private static void collect(JsonNode example, JsonPointer at, JsonNode schema, List<Spot> spots) {
        Spot spot = new Spot(example, at, forms(schema).toList());
        spots.add(spot);
        for (String key : spot.value().propertyNames()) {
            JsonNode property = spot.formWith("properties").get("properties").required(key);
            collect(example, at.appendProperty(key), property, spots);
        }
        for (int i = 0; spot.value().has(i); i++) {
            collect(example, at.appendIndex(i), spot.formWith("items").get("items"), spots);
        }
    }

    private static Stream<JsonNode> forms(JsonNode schema) {
        if (schema.has("$ref")) {
            return forms(SCHEMA.requiredAt(schema.get("$ref").asString().substring(1)));
        }
        return schema.has("anyOf") ? schema.get("anyOf").valueStream().flatMap(SchemaTest::forms) : Stream.of(schema);
    }

    /** A value in an example, and the forms that the schema allows there. */
    private record Spot(JsonNode example, JsonPointer at, List<JsonNode> forms) {
        JsonNode value() {
            return example.at(at);
        }

        boolean isWord() {
            return !names("enum").isEmpty();
        }

        JsonNode formWith(String keyword) {
            return forms.stream().filter(form -> form.has(keyword)).findFirst().orElseThrow();
        }

        /** What an editor would complete here. */
        Set<String> offered() {
            Set<String> offered = names("enum");
            if (isWord() || value().isObject()) {
                offered.addAll(names("properties"));
            }
            return offered;
        }

        Stream<String> used() {
            return value().isString() ? Stream.of(value().asString()) : value().propertyNames().stream();
        }

        Set<String> names(String keyword) {
            Set<String> names = new TreeSet<>();
            for (JsonNode form : forms) {
                names.addAll(form.path(keyword).propertyNames());
                if (form.path(keyword).isArray()) {
                    form.get(keyword).forEach(name -> names.add(name.asString()));
                }
            }
            return names;
        }

        JsonNode edited(Consumer<ObjectNode> edit) {
            JsonNode copy = example.deepCopy();
            edit.accept((ObjectNode) copy.at(at));
            return copy;
        }

        JsonNode replacedBy(JsonNode other) {
            JsonNode copy = example.deepCopy();
            if (copy.at(at.head()) instanceof ArrayNode list) {
                list.set(at.last().getMatchingIndex(), other);
            } else {
                ((ObjectNode) copy.at(at.head())).set(at.last().getMatchingProperty(), other);
            }
            return copy;
        }

        @Override
        public String toString() {
            return "at '" + at + "'";
        }
    }
}
