package dev.evenkeel.server;

import dev.evenkeel.server.internal.Directory;
import dev.evenkeel.world.Room;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.DefaultEventExecutor;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.EventExecutor;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Listens for the dashboard and for Prometheus. Its sockets share the server's network threads, but figures are gathered
 * and printed on a thread of its own, so that a long scrape delays no player's frame.
 */
final class AdminPort implements AutoCloseable {
    static final int MAX_CONNECTIONS = 128;

    private static final Logger LOG = LoggerFactory.getLogger(AdminPort.class);
    private static final int CONNECTION_SECONDS = 15;

    private final EventExecutor thread = new DefaultEventExecutor(new DefaultThreadFactory("evenkeel-admin"));
    private final ChannelGroup connections = new DefaultChannelGroup(thread, true);
    private final Watch watch;
    private final AdminRoutes routes;
    private final Channel listener;
    private final URI address;

    AdminPort(Admin admin, Supplier<Map<String, Room>> rooms, Directory directory, EventLoopGroup network)
            throws IOException {
        InetAddress host = InetAddress.getByName(admin.bind);
        if (admin.token == null && !host.isLoopbackAddress()) {
            throw new BindException(
                    "The admin port needs a token to listen on " + admin.bind + ", which is beyond loopback");
        }
        watch = new Watch(rooms);
        routes = new AdminRoutes(watch, directory, admin.token, host.isLoopbackAddress());
        ChannelFuture binding = new ServerBootstrap()
                .group(network)
                .channel(NioServerSocketChannel.class)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        accept(channel);
                    }
                })
                .bind(host, admin.port)
                .awaitUninterruptibly();
        listener = binding.channel();
        if (!binding.isSuccess()) {
            watch.close();
            throw new BindException("The admin port cannot listen on " + admin.bind + ":" + admin.port + ": "
                    + binding.cause().getMessage());
        }
        int port = ((InetSocketAddress) listener.localAddress()).getPort();
        address = URI.create("http://" + NetUtil.toSocketAddressString(new InetSocketAddress(host, port)) + "/");
        Future<?> unused = thread.scheduleWithFixedDelay(this::poll, 0, 1, TimeUnit.SECONDS);
    }

    /** @throws BindException if the port is taken, or the address is beyond loopback and there is no token */
    static AdminPort start(Admin admin, Rooms rooms, Directory directory, EventLoopGroup network) throws IOException {
        return new AdminPort(
                admin,
                () -> rooms.all().stream()
                        .collect(Collectors.toMap(
                                hosted -> hosted.name, hosted -> hosted.room, (older, newer) -> newer)),
                directory,
                network);
    }

    /** Where the dashboard is. */
    URI address() {
        return address;
    }

    /** Waits for the port to close and its thread to end. Call it before the network threads stop. */
    @Override
    public void close() {
        if (!thread.isShuttingDown()) {
            listener.close().awaitUninterruptibly();
            connections.close().awaitUninterruptibly();
            thread.shutdownGracefully(0, 10, TimeUnit.SECONDS).awaitUninterruptibly();
            watch.close();
        }
    }

    private void poll() {
        try {
            watch.poll();
        } catch (RuntimeException failure) {
            LOG.error("Could not take the rooms' figures", failure);
        }
    }

    private void accept(Channel channel) {
        channel.pipeline().addLast(new HttpServerCodec(), new Exchange());
        connections.add(channel);
        if (connections.size() > MAX_CONNECTIONS) {
            respond(
                    channel,
                    Responses.text(
                            HttpResponseStatus.SERVICE_UNAVAILABLE,
                            "The admin port has its limit of " + MAX_CONNECTIONS + " connections"));
        }
        Future<?> deadline = channel.eventLoop().schedule(() -> drop(channel), CONNECTION_SECONDS, TimeUnit.SECONDS);
        channel.closeFuture().addListener(closed -> deadline.cancel(false));
    }

    private static void drop(Channel channel) {
        Future<?> unused = channel.close();
    }

    private static void respond(Channel channel, FullHttpResponse response) {
        response.headers().set(HttpHeaderNames.CONNECTION, HttpHeaderValues.CLOSE);
        channel.writeAndFlush(response).addListener(ChannelFutureListener.CLOSE);
    }

    /** Answers the first request of a connection, and closes it. */
    private final class Exchange extends SimpleChannelInboundHandler<Object> {
        private boolean asked;

        @Override
        protected void channelRead0(ChannelHandlerContext context, Object message) {
            if (message instanceof HttpRequest request && !asked) {
                asked = true;
                thread.execute(() -> respond(context.channel(), routes.answer(request)));
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            LOG.debug("Dropped a connection to the admin port", cause);
            drop(context.channel());
        }
    }
}
