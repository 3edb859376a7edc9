package dev.evenkeel.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import tools.jackson.databind.json.JsonMapper;

/** A Colyseus server and its SDK's client, in the Node program {@code bench/peers/live/game.js}. */
final class LiveColyseus implements LiveGame {
    private static final Path PROGRAM = Path.of(System.getProperty("bench.peers", "peers"), "live", "game.js");

    private final Process node;
    private final BufferedReader answers;
    private final int port;

    LiveColyseus(Script script) throws IOException {
        Path file = Files.createTempFile("evenkeel-bench", ".script");
        try {
            script.write(file);
            node = new ProcessBuilder("node", PROGRAM.toString(), file.toString(), String.valueOf(FRAMES_A_SECOND))
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            answers = node.inputReader(UTF_8);
            port = Integer.parseInt(answer());
        } finally {
            Files.delete(file);
        }
    }

    @Override
    public int port() {
        return port;
    }

    @Override
    public void join(int port) throws IOException {
        ask(String.valueOf(port));
    }

    @Override
    public Timeline play(Runnable afterLastWrite) throws IOException {
        ask("play");
        afterLastWrite.run();
        return JsonMapper.shared().readValue(answer(), Timeline.class);
    }

    @Override
    public void close() {
        node.destroy();
    }

    private void ask(String line) throws IOException {
        node.outputWriter(UTF_8).append(line).append('\n').flush();
        answer();
    }

    private String answer() throws IOException {
        String line = answers.readLine();
        if (line == null) {
            throw new IllegalStateException(
                    "Colyseus failed, with exit code " + node.onExit().join().exitValue());
        }
        return line;
    }
}
