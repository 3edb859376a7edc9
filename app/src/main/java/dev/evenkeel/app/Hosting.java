package dev.evenkeel.app;

import dev.evenkeel.app.scenario.BadInput;
import dev.evenkeel.app.scenario.Scenario;
import dev.evenkeel.games.Figures;
import dev.evenkeel.server.RoomType;
import dev.evenkeel.server.Server;
import java.io.IOException;
import java.net.BindException;
import java.net.UnknownHostException;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What {@code demo} and {@code serve} share: their options, and a server with the games' pages. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class Hosting {
    @Spec(Spec.Target.MIXEE)
    CommandSpec spec;

    @Option(
            names = "--port",
            paramLabel = "P",
            description = "The port, or 0 for any free one (default: ${DEFAULT-VALUE}).")
    int port = 8080;

    @Option(names = "--bind", paramLabel = "A", description = "The address to listen on (default: ${DEFAULT-VALUE}).")
    String bind = "127.0.0.1";

    /** Prints the address, and serves a room for each scenario until the process ends or this thread is interrupted. */
    void serve(Map<String, Scenario> rooms) throws IOException {
        try (Server server = start(rooms)) {
            Runtime.getRuntime().addShutdownHook(new Thread(server::close, "shutdown"));
            spec.commandLine()
                    .getErr()
                    .println("Serving " + String.join(", ", rooms.keySet()) + ". Press Ctrl+C to stop.");
            spec.commandLine().getOut().println(server.address());
            new CountDownLatch(1).await();
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    private Server start(Map<String, Scenario> rooms) throws IOException {
        Server.Builder server = Server.builder()
                .bind(bind)
                .port(Options.between("--port", port, 0, 65_535))
                .pages(Figures.class, "dev/evenkeel/games/pages");
        rooms.forEach((name, scenario) -> server.room(name, RoomType.of(scenario.game(), scenario.room())));
        try {
            return server.start();
        } catch (BindException refused) {
            throw new BadInput(refused.getMessage() + ". Choose another --port or --bind.", refused);
        } catch (UnknownHostException unknown) {
            throw new BadInput("--bind must be an address of this machine, but is '" + bind + "'.", unknown);
        }
    }
}
