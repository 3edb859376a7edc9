package tag;

import dev.evenkeel.world.Admission;
import dev.evenkeel.world.Refusal;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;

/** Each player's color, in a file that stands in for a database. */
record Profiles(Path file) {
    /** Returns at once, and reads the profile on another thread. */
    CompletableFuture<Admission> logIn(String name) {
        return CompletableFuture.supplyAsync(this::read).thenApply(colors -> {
            String color = colors.getProperty(name);
            if (color == null) throw new Refusal("There is no profile for '" + name + "'");
            return Admission.player(name).data(color);
        });
    }

    private Properties read() {
        try (Reader reader = Files.newBufferedReader(file)) {
            Properties colors = new Properties();
            colors.load(reader);
            return colors;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
