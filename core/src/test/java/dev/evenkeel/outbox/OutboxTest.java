package dev.evenkeel.outbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutboxTest {
    private final Outbox<String, String> outbox = new Outbox<>();
    private final List<String> sent = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void whatIsSentIsWhatWasWrittenLessTheReplacedEvenThroughFailures(long seed) {
        Random random = new Random(seed);
        List<String> model = new ArrayList<>();
        for (int n = 0; n < 5000; n++) {
            int choice = random.nextInt(20);
            if (choice < 14) {
                String key = "key" + random.nextInt(8) + "=";
                String old = model.stream()
                        .filter(packet -> packet.startsWith(key))
                        .findAny()
                        .orElse(null);
                assertThat(outbox.put(key, key + n)).isEqualTo(old);
                model.remove(old);
                model.add(key + n);
            } else if (choice < 19) {
                outbox.add("event");
                model.add("event");
            } else {
                List<String> expected = model.subList(0, Math.min(model.size(), random.nextInt(20)));
                flushAtMost(expected.size());
                assertThat(sent).isEqualTo(expected);
                sent.clear();
                expected.clear();
            }
            assertThat(outbox.size()).isEqualTo(model.size());
        }
    }

    @Test
    void twoPlayersTotalsAreBothSent() {
        outbox.put("total of red", "110");
        outbox.put("total of blue", "110");

        outbox.flush(sent::add);

        assertThat(sent).containsExactly("110", "110");
    }

    @Test
    void whatTheSinkWritesGoesInTheNextBatch() {
        outbox.put("a", "old");
        outbox.flush(packet -> {
            sent.add(packet);
            assertThat(outbox.put("a", "new"))
                    .as("a packet that is being sent is not handed back")
                    .isNull();
            outbox.add("echo");
        });
        assertThat(sent).containsExactly("old");

        outbox.flush(sent::add);

        assertThat(sent).containsExactly("old", "new", "echo");
    }

    @Test
    void aSinkThatThrowsHalfwayLosesNothingAndRepeatsNothing() {
        List.of("a", "b", "c", "d").forEach(outbox::add);

        assertThat(flushAtMost(2)).isFalse();
        assertThat(flushAtMost(4)).isTrue();

        assertThat(sent).containsExactly("a", "b", "c", "d");
    }

    @Test
    void unflushedStateIsBoundedByItsKeysAndEventsByALimit() {
        Outbox<Integer, Integer> small = Outbox.builder().eventLimit(2).build();
        IntStream.range(0, 10_000).forEach(n -> small.put(n % 3, n));
        small.add(1);
        small.add(2);

        assertThatIllegalStateException().isThrownBy(() -> small.add(3)).withMessageContaining("limit of 2 events");
        assertThat(small.size()).isEqualTo(5);
        small.flush(packet -> {});
        small.add(3);
        assertThat(small.size()).isEqualTo(1);
    }

    /** Says whether the whole batch went. */
    private boolean flushAtMost(int total) {
        try {
            outbox.flush(packet -> {
                if (sent.size() == total) {
                    throw new IOException("full");
                }
                sent.add(packet);
            });
            return true;
        } catch (IOException full) {
            return false;
        }
    }
}
