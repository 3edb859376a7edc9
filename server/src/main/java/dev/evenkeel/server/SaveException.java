package dev.evenkeel.server;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;

/** A save, or the folder of saves, cannot be used. The message names it and says why. No save has been changed. */
public final class SaveException extends IOException {
    private static final long serialVersionUID = 1;

    SaveException(String message, IOException cause) {
        super(message, cause);
    }

    static SaveException unopenable(Path file, IOException cause) {
        return new SaveException(
                "Cannot open the save " + file + ": " + reason(cause)
                        + ". Put a good copy in its place, or move it away to start afresh.",
                cause);
    }

    /** The file system's exceptions say what happened in their class alone. */
    static String reason(IOException cause) {
        if (cause instanceof FileSystemException refused) {
            return Objects.requireNonNullElse(
                    refused.getReason(),
                    refused.getClass()
                            .getSimpleName()
                            .replace("Exception", "")
                            .replaceAll("(?<=.)(?=[A-Z])", " ")
                            .toLowerCase(Locale.ROOT));
        }
        return String.valueOf(cause.getMessage());
    }
}
