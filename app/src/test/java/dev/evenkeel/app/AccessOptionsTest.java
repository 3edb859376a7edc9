package dev.evenkeel.app;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.evenkeel.app.scenario.BadInput;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class AccessOptionsTest {
    private static AccessOptions parse(String... arguments) {
        return CommandLine.populateCommand(new AccessOptions(), arguments);
    }

    @ParameterizedTest
    @CsvSource({
        "--allow-origin=example.com, An origin looks like https://example.com",
        "--trust-proxy=10.0.0.0/33, A proxy looks like",
        "--trust-proxy=nginx, A proxy looks like",
        "--base-path=/a/../b, A base path looks like",
        "--tls-key=key.pem, must be given together",
        "--ticket-secret-file=absent.txt, there is no file absent.txt",
        "--limit=conections=5, There is no limit named 'conections'",
        "--limit=rooms=0, --limit rooms: "
    })
    void aMistakeIsNamed(String argument, String message) {
        AccessOptions options = parse(argument);
        assertThatThrownBy(() -> {
                    options.access(Map.of());
                    options.limits();
                })
                .isInstanceOf(BadInput.class)
                .hasMessageContaining(message);
    }

    @Test
    void aShortSecretIsRefusedWithoutBeingShown() {
        assertThatThrownBy(() -> parse().access(Map.of("EVENKEEL_TICKET_SECRET", "hunter2")))
                .hasMessageContainingAll("EVENKEEL_TICKET_SECRET", "32")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void whatAnEditorAddsToASecretsFileIsNotPartOfTheSecret(@TempDir Path folder) throws Exception {
        Path file = Files.writeString(folder.resolve("secret.txt"), "\uFEFF" + "s".repeat(31) + "\r\n");
        assertThatThrownBy(() -> parse("--ticket-secret-file=" + file).access(Map.of()))
                .hasMessageEndingWith("31.");
    }
}
