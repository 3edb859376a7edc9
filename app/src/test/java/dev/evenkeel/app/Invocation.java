package dev.evenkeel.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One use of the command line, and all that came of it. */
record Invocation(int exitCode, String out, String err) {
    static Invocation of(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exitCode = Main.execute(
                new PrintWriter(out),
                new PrintWriter(err),
                Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
        return new Invocation(exitCode, out.toString(), err.toString());
    }

    static Path scenario(String name) {
        return Path.of("..", "scenarios", name + ".yaml");
    }

    JsonNode json() {
        assertThat(exitCode).as(err).isZero();
        return JsonMapper.shared().readTree(out);
    }

    /** The message, after checking that it came as bad input should. */
    String refusal() {
        assertThat(exitCode).as(err).isEqualTo(2);
        assertThat(out).isEmpty();
        assertThat(err).doesNotContain("\tat ", "Exception");
        return err;
    }
}
