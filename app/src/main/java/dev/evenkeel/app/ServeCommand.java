package dev.evenkeel.app;

import dev.evenkeel.app.scenario.BadInput;
import dev.evenkeel.app.scenario.Scenario;
import dev.evenkeel.app.scenario.Scenarios;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "serve", description = "Serves scenarios, each in a room that is named after its file.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ServeCommand implements Callable<Integer> {
    @Parameters(paramLabel = "SCENARIO", arity = "1..*", description = "Scenario files.")
    List<Path> files;

    @Mixin
    Hosting hosting;

    @Override
    public Integer call() throws IOException {
        Map<String, Scenario> rooms = new LinkedHashMap<>();
        for (Path file : files) {
            Scenario scenario = Scenarios.load(file);
            String name = file.getFileName().toString().replaceFirst("(?<=.)\\.[^.]*$", "");
            if (rooms.put(name, scenario) != null) {
                throw new BadInput(
                        file + ": an earlier file already makes a room named '" + name + "'. Rename one of them.");
            }
        }
        hosting.serve(rooms);
        return ExitCode.OK;
    }
}
