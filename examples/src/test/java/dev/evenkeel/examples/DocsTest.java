package dev.evenkeel.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Keeps the manual from rotting: its links lead somewhere, and what it quotes is in the file that it names. */
class DocsTest {
    private static final Path ROOT = Path.of("..");
    private static final Pattern QUOTE = Pattern.compile("<!-- from (\\S+) -->\\s*```\\w*\\n(.*?)```", Pattern.DOTALL);
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:|#)([^)#]+)");

    static List<Path> pages() throws IOException {
        try (Stream<Path> top = Files.list(ROOT);
                Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(top, docs)
                    .filter(file -> file.toString().endsWith(".md"))
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void quotesAndLinksAreCurrent(Path page) throws IOException {
        String text = Files.readString(page);

        for (MatchResult quote : QUOTE.matcher(text).results().toList()) {
            assertThat(Files.readString(ROOT.resolve(quote.group(1))))
                    .as(quote.group(1))
                    .containsIgnoringWhitespaces(quote.group(2));
        }
        assertThat(LINK.matcher(text).results().map(link -> page.resolveSibling(link.group(1))))
                .allMatch(Files::exists);
    }
}
