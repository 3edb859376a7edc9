package dev.evenkeel.server;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.evenkeel.core.internal.Require;
import dev.evenkeel.server.internal.Directory;
import dev.evenkeel.server.internal.Host;
import dev.evenkeel.server.internal.NodeStarter;
import dev.evenkeel.world.Refusal;
import dev.evenkeel.world.Room;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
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
    private final Directory directory;
    private final Front front;
    private final EventLoopGroup network;
    private final InetSocketAddress bound;
    private final Access access;
    private final @Nullable AdminPort admin;

    private Server(Builder options, @Nullable Function<Host, Directory> cluster) throws IOException {
        int threads = Math.max(1, Runtime.getRuntime().availableProcessors() / 2);
        InetSocketAddress wanted = new InetSocketAddress(InetAddress.getByName(options.bind), options.port);
        access = options.access;
        Saves saves = options.data == null ? null : new Saves(options.data);
        Duration savePeriod = requireNonNullElse(options.savePeriod, Duration.ofSeconds(cluster == null ? 30 : 5));
        rooms = new Rooms(options.rooms, options.games, options.limits.rooms(), savePeriod);
        directory = cluster == null ? new Standalone(rooms, saves) : cluster.apply(rooms);
        front = new Front(rooms, directory, new Pages(options.folders), access, options.limits);
        network = new MultiThreadIoEventLoopGroup(
                threads, new DefaultThreadFactory("evenkeel-network"), NioIoHandler.newFactory());
        boolean started = false;
        try {
            Channel listener = listen(wanted, options);
            bound = new InetSocketAddress(wanted.getAddress(), ((InetSocketAddress) listener.localAddress()).getPort());
            admin = options.admin == null ? null : AdminPort.start(options.admin, rooms, directory, network);
            directory.open();
            listener.config().setAutoRead(true);
            started = true;
        } finally {
            if (!started) {
                close();
            }
        }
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

    /** Where the dashboard is, or null if the server has no {@linkplain Builder#admin admin port}. */
    public @Nullable URI adminAddress() {
        return admin == null ? null : admin.address();
    }

    /** The room of this name, if it runs on this server. Other threads are ticking it, so touch its world only through {@link Room#execute} or {@link Room#submit}. */
    public @Nullable Room room(String name) {
        HostedRoom hosted = rooms.find(name);
        return hosted == null ? null : hosted.room;
    }

    /** The names of the rooms that run on this server, oldest first. */
    public List<String> rooms() {
        return rooms.all().stream().map(hosted -> hosted.name).toList();
    }

    /**
     * Makes a room of an {@linkplain Builder#game offered game}, on another thread, and gives its address. The future
     * fails with a {@link Refusal} if there is no such game, the name is taken or unfit, or there is space for no more.
     */
    public CompletableFuture<URI> createRoom(String game, String name) {
        return front.reception
                .create(requireNonNull(game, "game"), requireNonNull(name, "name"))
                .thenApply(place -> place.node() == null ? address(name) : new Destination("", name).on(place.node()));
    }

    /**
     * Lets clients into a room that the caller drives from a loop of its own, under the room's {@linkplain Room#name
     * name}, until the caller closes it. The server neither saves it nor shows it on the dashboard.
     *
     * @throws IllegalStateException on a node of a cluster, whose rooms must be free to move
     */
    public void share(String game, Room room) {
        if (!(directory instanceof Standalone)) {
            throw new IllegalStateException("A node of a cluster runs only the rooms that the cluster gives it");
        }
        Rooms.checkName(room.name());
        rooms.share(requireNonNull(game, "game"), room);
    }

    /** Closes a room, if one of this name runs on this server, and tells its clients why. The future ends once it is gone. */
    public CompletableFuture<Void> closeRoom(String name, String reason) {
        requireNonNull(reason, "reason");
        HostedRoom hosted = rooms.find(name);
        return hosted == null
                ? CompletableFuture.completedFuture(null)
                : hosted.close(reason).copy();
    }

    /**
     * Closes the rooms, tells their clients, and waits for the threads to end. With a {@linkplain Builder#data folder
     * of saves}, it saves each room first and tells its clients to come back. Do not call it from a rule.
     */
    @Override
    public synchronized void close() {
        if (!network.isShuttingDown()) {
            directory.close();
            rooms.close();
            if (admin != null) {
                admin.close();
            }
            network.shutdownGracefully(10, 10_000, TimeUnit.MILLISECONDS).awaitUninterruptibly();
        }
    }

    /** Takes the port, but accepts nobody yet: a client that is coming back must not hear that its room is missing. */
    private Channel listen(InetSocketAddress wanted, Builder options) throws BindException {
        ChannelFuture binding = new ServerBootstrap()
                .group(network)
                .channel(NioServerSocketChannel.class)
                .option(ChannelOption.AUTO_READ, false)
                .childOption(ChannelOption.ALLOCATOR, options.buffers)
                .childHandler(front)
                .bind(wanted)
                .awaitUninterruptibly();
        if (!binding.isSuccess()) {
            throw new BindException("Cannot listen on " + wanted.getHostString() + ":" + wanted.getPort() + ": "
                    + binding.cause().getMessage());
        }
        return binding.channel();
    }

    private URI uri(String scheme, String path) {
        try {
            return new URI(
                    access.scheme(scheme),
                    null,
                    bound.getAddress().getHostAddress(),
                    bound.getPort(),
                    access.basePath + path,
                    null,
                    null);
        } catch (URISyntaxException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    /** The options of a {@link Server}. */
    public static final class Builder {
        static {
            NodeStarter.INSTANCE.set(Builder::startAsNode);
        }

        private final Map<String, RoomType> rooms = new LinkedHashMap<>();
        private final Map<String, RoomType> games = new LinkedHashMap<>();
        private final List<Pages.Folder> folders = new ArrayList<>();
        private String bind = "127.0.0.1";
        private int port = 8080;
        private ByteBufAllocator buffers = ByteBufAllocator.DEFAULT;
        private Access access = Access.defaults();
        private Limits limits = Limits.defaults();
        private @Nullable Admin admin;
        private @Nullable Path data;
        private @Nullable Duration savePeriod;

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

        /** Who may come in, and by which way. The default is {@link Access#defaults}. */
        public Builder access(Access access) {
            this.access = requireNonNull(access, "access");
            return this;
        }

        /** How much clients may use. The default is {@link Limits#defaults}. */
        public Builder limits(Limits limits) {
            this.limits = requireNonNull(limits, "limits");
            return this;
        }

        /** Opens an admin port, with the dashboard and metrics. By default there is none. */
        public Builder admin(Admin admin) {
            this.admin = requireNonNull(admin, "admin");
            return this;
        }

        /**
         * Opens a standing room with the server, which stays when it is empty. A name has 1 to 64 letters, digits,
         * spaces, punctuation marks and symbols, has no slash or backslash, and does not start with a dot.
         */
        public Builder room(String name, RoomType type) {
            Rooms.checkName(name);
            if (rooms.putIfAbsent(name, requireNonNull(type, "type")) != null) {
                throw new IllegalArgumentException("Two rooms are named '" + name + "'");
            }
            return this;
        }

        /** Offers a game: clients and {@link Server#createRoom} may make its rooms on demand. */
        public Builder game(RoomType type) {
            if (games.putIfAbsent(type.game, type) != null) {
                throw new IllegalArgumentException("Two games are named '" + type.game + "'");
            }
            return this;
        }

        /** Saves the rooms in this folder, which is made if it is missing, and restores them from it at the start. */
        public Builder data(Path folder) {
            data = requireNonNull(folder, "folder");
            return this;
        }

        /**
         * The time between a room's saves, which is about the most play that a crash loses. The default is 30 seconds,
         * and 5 in a cluster.
         */
        public Builder savePeriod(Duration period) {
            Require.atLeast("savePeriod in milliseconds", period.toMillis(), 1);
            savePeriod = period;
            return this;
        }

        /** Serves a folder of pages, which must exist. Names may hold letters, digits, dots, dashes and underscores. */
        public Builder pages(Path folder) {
            folders.add(Pages.files(folder));
            return this;
        }

        /** Serves a folder of resources, such as {@code "com/example/pages"}, from the class loader of a class. */
        public Builder pages(Class<?> anchor, String folder) {
            folders.add(Pages.resources(anchor, folder));
            return this;
        }

        Builder buffers(ByteBufAllocator allocator) {
            buffers = allocator;
            return this;
        }

        /**
         * Opens the rooms and the port.
         *
         * @throws BindException if the port is taken, or the address is not this machine's
         * @throws SaveException if a save is damaged or does not fit its game, or its folder cannot be used
         */
        public Server start() throws IOException {
            return new Server(this, null);
        }

        private Server startAsNode(Function<Host, Directory> cluster) throws IOException {
            if (data != null) {
                throw new IllegalArgumentException("A cluster keeps its saves in its store, and cannot use " + data);
            }
            return new Server(this, cluster);
        }
    }
}
