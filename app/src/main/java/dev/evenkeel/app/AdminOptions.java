package dev.evenkeel.app;

import dev.evenkeel.app.scenario.BadInput;
import dev.evenkeel.server.Admin;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of the admin port. None takes the token itself, since other users can list a process's arguments. */
final class AdminOptions {
    private static final String TOKEN_VARIABLE = "EVENKEEL_ADMIN_TOKEN";

    @Option(
            names = "--admin-port",
            paramLabel = "P",
            description = "Serve the dashboard and /metrics on this port, or 0 for any free one.")
    @Nullable
    Integer port;

    @Option(
            names = "--admin-bind",
            paramLabel = "A",
            description = "The admin port's address (default: 127.0.0.1). Beyond loopback it needs a token.")
    @Nullable
    String bind;

    @Option(
            names = "--admin-token-file",
            paramLabel = "FILE",
            description = "A file that holds the admin port's token (default: the variable " + TOKEN_VARIABLE + ").")
    @Nullable
    Path tokenFile;

    /** The admin port that the options ask for, or null if they ask for none. */
    @Nullable
    Admin admin() {
        if (port == null && (bind != null || tokenFile != null)) {
            throw new BadInput((bind != null ? "--admin-bind" : "--admin-token-file") + " needs --admin-port.");
        }
        return port == null ? null : admin(port);
    }

    /** An admin port in any case: on the port that the options give, or else on this one. */
    Admin admin(int defaultPort) {
        Admin.Builder admin =
                Admin.builder().port(Options.between("--admin-port", port == null ? defaultPort : port, 0, 65_535));
        if (bind != null) {
            admin.bind(bind);
        }
        String token = Options.secret(tokenFile, System.getenv(TOKEN_VARIABLE));
        try {
            return token == null ? admin.build() : admin.token(token).build();
        } catch (IllegalArgumentException unfit) {
            throw new BadInput(
                    (tokenFile == null ? TOKEN_VARIABLE : tokenFile) + ": " + unfit.getMessage() + ".", unfit);
        }
    }
}
