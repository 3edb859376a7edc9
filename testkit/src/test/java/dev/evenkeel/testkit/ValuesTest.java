package dev.evenkeel.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.evenkeel.client.Client;
import dev.evenkeel.protocol.DoubleField;
import dev.evenkeel.protocol.IntField;
import dev.evenkeel.protocol.Kind;
import dev.evenkeel.protocol.LongField;
import dev.evenkeel.protocol.TextField;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ValuesTest extends Case {
    @ParameterizedTest
    @ValueSource(ints = {31, 32, 33, 63, 64, 65, 200, 255})
    void eachFieldOfAWideKindTravelsAlone(int count) {
        Kind wide = schema.kind("wide");
        List<IntField> fields =
                IntStream.range(0, count).mapToObj(n -> wide.integer("f" + n)).toList();
        open();
        long entity = world.spawn(wide);
        Client client = watch().client;

        for (IntField field : fields) {
            world.set(entity, field, 1 + field.index());
            frame();
            assertThat(fields)
                    .filteredOn(each -> client.entity(entity).changed(each.name()))
                    .containsExactly(field);
        }

        harness.assertReplicaEquals(client);
        assertThat(harness.room().statistics().updatesSent()).isEqualTo(count);
    }

    @Test
    void oneFieldTooManyIsRefusedWithTheLimit() {
        Kind wide = schema.kind("wide");
        IntStream.range(0, 255).forEach(n -> wide.bool("f" + n));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> wide.bool("last"))
                .withMessageContainingAll("wide.last", "255");
    }

    @Test
    void textArrivesAsWrittenUpToItsLimit() {
        TextField name = ship.text("name", 65_535);
        open();
        long entity = world.spawn(ship);
        Client client = watch().client;
        Stream<String> lengths = IntStream.of(127, 0, 128, 255, 256, 65_535).mapToObj("a"::repeat);

        Stream.concat(lengths, Stream.of("🐟 👩‍🚀", "a\0b")).forEach(written -> {
            world.set(entity, name, written);
            frame();
            assertThat(client.entity(entity).get(name)).isEqualTo(written);
        });

        assertThatIllegalArgumentException()
                .isThrownBy(() -> world.set(entity, name, "é".repeat(32_768)))
                .withMessage("ship.name must be at most 65535 bytes long, but was 65536");
    }

    @Test
    void integersJumpBetweenTheirExtremesExactly() {
        LongField gold = ship.longInteger("gold");
        open();
        long entity = world.spawn(ship);
        Client client = watch().client;

        for (int n = 0; n < 4; n++) {
            world.set(entity, health, n % 2 == 0 ? Integer.MIN_VALUE : Integer.MAX_VALUE);
            world.set(entity, gold, n % 2 == 0 ? Long.MIN_VALUE : Long.MAX_VALUE);
            frame();
            harness.assertReplicaEquals(client);
        }
    }

    @Test
    void aQuantizedFieldIsExactAtZeroAndAtItsEndsAndNeverWraps() {
        DoubleField level = ship.decimal("level", 0.3).range(-2.1, 0.9);
        DoubleField free = ship.decimal("free", 0.001);
        open();
        long entity = world.spawn(ship);
        Client client = watch().client;

        for (DoubleField field : List.of(level, free)) {
            for (double value : new double[] {field.min(), 0, field.max(), 0.4441, -1.0499}) {
                world.set(entity, field, value);
                frame();
                boolean exact = value == 0 || value == field.min() || value == field.max();
                assertThat(client.entity(entity).get(field)).isCloseTo(value, within(exact ? 0 : field.step() / 2));
            }
            for (double value : new double[] {field.max() + field.step(), Double.NaN, Double.NEGATIVE_INFINITY}) {
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> world.set(entity, field, value))
                        .withMessageContaining(field.toString());
            }
        }
    }
}
