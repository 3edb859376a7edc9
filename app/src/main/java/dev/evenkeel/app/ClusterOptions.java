package dev.evenkeel.app;

import dev.evenkeel.app.scenario.BadInput;
import dev.evenkeel.cluster.Cluster;
import dev.evenkeel.cluster.ClusterException;
import dev.evenkeel.server.Server;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that make a server a node of a cluster. */
final class ClusterOptions {
    private static final String PASSWORD_VARIABLE = "EVENKEEL_CLUSTER_PASSWORD";

    @Option(
            names = "--cluster",
            paramLabel = "URL",
            description = "Share rooms with other nodes, through the Valkey or Redis at redis://HOST or rediss://HOST.")
    @Nullable
    String store;

    @Option(names = "--advertise", paramLabel = "URL", description = "Where clients reach this node: ws://HOST:PORT.")
    @Nullable
    String address;

    @Option(
            names = "--cluster-password-file",
            paramLabel = "FILE",
            description = "The store's password is in this file, or else in " + PASSWORD_VARIABLE + ".")
    @Nullable
    Path passwordFile;

    @Option(names = "--cluster-trust", paramLabel = "FILE", description = "Trust these PEM certificates for the store.")
    @Nullable
    Path certificates;

    @Option(
            names = "--lease-seconds",
            paramLabel = "S",
            description = "How long a silent node keeps its rooms (default: 5).")
    @Nullable
    Integer leaseSeconds;

    boolean isChosen() {
        return store != null;
    }

    /** Starts a server as a node, or alone if no cluster was asked for. */
    Server start(Server.Builder server, Map<String, String> environment) throws IOException {
        if (Stream.of(store, address, passwordFile, certificates, leaseSeconds).allMatch(Objects::isNull)) {
            return server.start();
        } else if (store == null || address == null) {
            throw new BadInput("A node needs both --cluster and --advertise.");
        }
        try {
            return cluster(Cluster.builder(store), environment).join(server, address);
        } catch (IllegalArgumentException | ClusterException unusable) {
            throw new BadInput(unusable.getMessage() + ".", unusable);
        }
    }

    private Cluster cluster(Cluster.Builder cluster, Map<String, String> environment) {
        Optional.ofNullable(Options.secret(passwordFile, environment.get(PASSWORD_VARIABLE)))
                .ifPresent(cluster::password);
        Optional.ofNullable(leaseSeconds).map(Duration::ofSeconds).ifPresent(cluster::lease);
        try {
            return (certificates == null ? cluster : cluster.trust(certificates)).build();
        } catch (IOException unusable) {
            throw new BadInput("Cannot use --cluster-trust: " + Options.describe(unusable) + ".", unusable);
        }
    }
}
