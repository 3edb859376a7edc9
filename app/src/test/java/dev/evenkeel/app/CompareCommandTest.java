package dev.evenkeel.app;

import static dev.evenkeel.app.Invocation.scenario;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CompareCommandTest {
    @Test
    void burstsAloneBringTwelveHundredUpdatesASecondDownToEight() {
        Stream<String> rows = Invocation.of("compare", scenario("one-miner"), "--fps=600", "--json")
                .json()
                .get("rows")
                .valueStream()
                .map(row -> row.get("name").asString() + " " + row.get("ticks_per_second") + " "
                        + row.get("updates_per_second"));

        assertThat(rows)
                .containsExactly(
                        "naive 600.0 1200.0",
                        "capped rate 60.0 120.0",
                        "bursts 600.0 8.0",
                        "coalescing 600.0 40.0",
                        "all together 60.0 8.0");
    }

    @Test
    void theTableGoesToStandardOutputAndProgressDoesNot() {
        Invocation compare = Invocation.of("compare", scenario("one-miner"));

        assertThat(compare.out()).containsPattern("naive .* 1,200\\R").doesNotContain("Running");
        assertThat(compare.err()).contains("Running bursts");
    }
}
