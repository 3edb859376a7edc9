package dev.evenkeel.server;

import static java.util.Objects.requireNonNull;

import dev.evenkeel.core.internal.Require;
import dev.evenkeel.world.Room;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.ChannelFuture;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.concurrent.DefaultEventExecutorGroup;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.EventExecutorGroup;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Serves rooms at {@code ws://HOST:PORT/rooms/NAME}, beside their pages and the JavaScript client.
 *
 * <pre>{@code
 * Server server = Server.builder().room("lobby", RoomType.of("tag", Room.builder(schema, game))).start();
 * }</pre>
 *
 * <p>Its threads keep the program alive until it is closed. Thread-safe.
 */
public final class Server implements AutoCloseable {
    private final Rooms rooms;
    private final EventExecutorGroup roomThreads;
    private final EventLoopGroup network;
    private final InetSocketAddress bound;

    private Server(Builder options) throws IOException {
        int threads = Runtime.getRuntime().availableProcessors();
        InetSocketAddress wanted = new InetSocketAddress(InetAddress.getByName(options.bind), options.port);
        roomThreads = new DefaultEventExecutorGroup(threads, new DefaultThreadFactory("evenkeel-room"));
        rooms = new Rooms(Map.of(), roomThreads::next);
        options.rooms.forEach(rooms::open);
        network = new MultiThreadIoEventLoopGroup(
                threads, new DefaultThreadFactory("evenkeel-network"), NioIoHandler.newFactory());
        Pages pages = new Pages(options.folders);
        ChannelFuture binding = new ServerBootstrap()
                .group(network)
                .channel(NioServerSocketChannel.class)
                .childHandler(new Front(rooms, pages, Access.defaults(), Limits.defaults()))
                .bind(wanted)
                .awaitUninterruptibly();
        if (!binding.isSuccess()) {
            close();
            throw new BindException("Cannot listen on " + options.bind + ":" + options.port + ": "
                    + binding.cause().getMessage());
        }
        bound = new InetSocketAddress(
                wanted.getAddress(), ((InetSocketAddress) binding.channel().localAddress()).getPort());
        rooms.all().forEach(HostedRoom::start);
    }

    /** Starts on a server. */
    public static Builder builder() {
        return new Builder();
    }

    /** Where its pages are, such as {@code http://127.0.0.1:8080/}. */
    public URI address() {
        return uri("http", "/");
    }

    /** Where a client finds the room of this name. */
    public URI address(String room) {
        return uri("ws", "/rooms/" + room);
    }

    /** The room of this name, if there is one. Reach it through its {@link Room#execute} or {@link Room#submit}. */
    public @Nullable Room room(String name) {
        HostedRoom hosted = rooms.find(name);
        return hosted == null ? null : hosted.room;
    }

    /** Closes the rooms, tells their clients, and waits for the threads to end. */
    @Override
    public synchronized void close() {
        if (!roomThreads.isShuttingDown()) {
            rooms.all().forEach(hosted -> hosted.close("The server has shut down"));
            roomThreads.shutdownGracefully(0, 10, TimeUnit.SECONDS).awaitUninterruptibly();
            network.shutdownGracefully(10, 10_000, TimeUnit.MILLISECONDS).awaitUninterruptibly();
        }
    }

    private URI uri(String scheme, String path) {
        try {
            return new URI(scheme, null, bound.getAddress().getHostAddress(), bound.getPort(), path, null, null);
        } catch (URISyntaxException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    /** The options of a {@link Server}. */
    public static final class Builder {
        private final Map<String, RoomType> rooms = new LinkedHashMap<>();
        private final List<Pages.Folder> folders = new ArrayList<>();
        private String bind = "127.0.0.1";
        private int port = 8080;

        private Builder() {}

        /** The address to listen on. The default is 127.0.0.1, which no other machine can reach. */
        public Builder bind(String address) {
            bind = requireNonNull(address, "address");
            return this;
        }

        /** The port to listen on, or 0 for any free one. The default is 8080. */
        public Builder port(int port) {
            this.port = Require.between("port", port, 0, 65_535);
            return this;
        }

        /** Opens a room with the server. */
        public Builder room(String name, RoomType type) {
            if (rooms.putIfAbsent(name, requireNonNull(type, "type")) != null) {
                throw new IllegalArgumentException("Two rooms are named '" + name + "'");
            }
            return this;
        }

        /** Serves a folder of pages. Names may hold letters, digits, dots, dashes and underscores. */
        public Builder pages(Path folder) {
            folders.add(Pages.files(folder));
            return this;
        }

        /** Serves a folder of resources, such as {@code "com/example/pages"}, from the class loader of a class. */
        public Builder pages(Class<?> anchor, String folder) {
            folders.add(Pages.resources(anchor, folder));
            return this;
        }

        /**
         * Opens the rooms and the port.
         *
         * @throws BindException if the port is taken, or the address is not this machine's
         */
        public Server start() throws IOException {
            return new Server(this);
        }
    }
}
