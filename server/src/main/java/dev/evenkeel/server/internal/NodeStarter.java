package dev.evenkeel.server.internal;

import dev.evenkeel.server.Server;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;

/** Lets the cluster start a server with a directory of its own, through no public method of the builder. */
public interface NodeStarter {
    /** Set as {@link Server.Builder} loads, so before anyone has one to pass. */
    AtomicReference<NodeStarter> INSTANCE = new AtomicReference<>();

    Server start(Server.Builder server, Function<Host, Directory> directory) throws IOException;
}
