package dev.evenkeel.app.promises;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A file in {@code api/} with a line for each thing that is promised. A line may be added, and never changed. */
final class Baseline {
    private Baseline() {}

    static void assertHolds(String name, Stream<String> offered) throws IOException {
        Path file = Path.of("..", "api", name);
        Set<String> now = offered.collect(Collectors.toCollection(TreeSet::new));
        List<String> promised = Files.readAllLines(file);

        assertThat(promised.stream().filter(line -> !now.contains(line)))
                .as("What api/%s promises, and has gone or changed", name)
                .isEmpty();
        if (Boolean.getBoolean("promise")) {
            Files.write(file, now);
        } else {
            assertThat(now.stream().filter(line -> !promised.contains(line)))
                    .as("What is new for api/%s. Hide it, or promise it for good as CONTRIBUTING.md says", name)
                    .isEmpty();
        }
    }
}
