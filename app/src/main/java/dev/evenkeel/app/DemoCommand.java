package dev.evenkeel.app;

import static java.util.Objects.requireNonNull;

import dev.evenkeel.app.scenario.Scenario;
import dev.evenkeel.app.scenario.Scenarios;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

@Command(name = "demo", description = "Serves both games, already busy, and prints the address.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class DemoCommand implements Callable<Integer> {
    private static final List<String> ROOMS = List.of("pond", "belt", "flock", "meadow", "fireworks");

    @Mixin
    Hosting hosting;

    @Override
    public Integer call() throws IOException {
        Map<String, Scenario> rooms = new LinkedHashMap<>();
        for (String room : ROOMS) {
            String file = "scenarios/" + room + ".yaml";
            try (InputStream in = requireNonNull(DemoCommand.class.getResourceAsStream(file), file)) {
                rooms.put(room, Scenarios.load(file, in));
            }
        }
        hosting.serve(rooms);
        return ExitCode.OK;
    }
}
