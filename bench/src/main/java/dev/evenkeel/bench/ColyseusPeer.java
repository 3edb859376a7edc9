package dev.evenkeel.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import tools.jackson.databind.json.JsonMapper;

/** Has Node play a script through {@code @colyseus/schema}, with the program in {@code bench/peers}. */
final class ColyseusPeer {
    private static final Path PROGRAM = Path.of(System.getProperty("bench.peers", "peers"), "colyseus.js");

    /** The bytes of all frames for all clients, and the median time of a frame. */
    record Outcome(long bytes, double micros) {}

    private ColyseusPeer() {}

    static Outcome run(Effort effort, Script script) throws IOException {
        Path file = Files.createTempFile("evenkeel-bench", ".script");
        try {
            script.write(file);
            Process node = new ProcessBuilder(
                            "node",
                            "--expose-gc",
                            PROGRAM.toString(),
                            file.toString(),
                            String.valueOf(effort.warmUps() * effort.roundMillis()),
                            String.valueOf(effort.rounds() * effort.roundMillis()))
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            byte[] json = node.getInputStream().readAllBytes();
            if (node.onExit().join().exitValue() != 0) {
                throw new IllegalStateException("Colyseus failed, with exit code " + node.exitValue());
            }
            return JsonMapper.shared().readValue(json, Outcome.class);
        } finally {
            Files.delete(file);
        }
    }
}
