package dev.evenkeel.server;

import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpChunkedInput;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.stream.ChunkedStream;
import io.netty.handler.stream.ChunkedWriteHandler;
import io.netty.handler.timeout.IdleStateEvent;
import io.netty.handler.timeout.IdleStateHandler;
import io.netty.util.concurrent.Future;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Answers the one HTTP request of a connection, which may turn it into a room's WebSocket. On its event loop. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close ends in channelInactive.
final class Routes extends SimpleChannelInboundHandler<HttpRequest> {
    private final Front front;
    private final InetAddress peer;

    /** Why this connection is one too many, if it is. */
    private @Nullable String crowded;

    private @Nullable String sharedWith;
    private @Nullable ClientSocket socket;
    private boolean answered;

    Routes(Front front, InetAddress peer, @Nullable String crowded) {
        this.front = front;
        this.peer = peer;
        this.crowded = crowded;
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        long millis = front.limits.handshakeTimeout.toMillis();
        Future<?> deadline = context.executor()
                .schedule(
                        () -> timeOut(context, "The handshake took longer than " + millis + " ms"),
                        millis,
                        TimeUnit.MILLISECONDS);
        context.channel().closeFuture().addListener(closed -> deadline.cancel(false));
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, HttpRequest request) throws IOException {
        if (answered) {
            return;
        }
        String path =
                request.decoderResult().isSuccess() ? URI.create(request.uri()).getPath() : null;
        if (path == null || !path.startsWith("/") || !request.method().equals(HttpMethod.GET)) {
            respond(context, Responses.text(HttpResponseStatus.BAD_REQUEST, "Expected a GET request for a path"));
            return;
        }
        Caller caller = Caller.of(peer, request.headers(), front.access);
        if (crowded == null && front.access.trusts(peer)) {
            crowded = front.census.identify(context.channel(), caller.address());
        }
        String base = front.access.basePath;
        if (path.startsWith(base + "/")) {
            route(context, request, caller, path.substring(base.length()));
        } else if (path.equals(base)) {
            FullHttpResponse moved = Responses.text(HttpResponseStatus.FOUND, "See " + base + "/");
            moved.headers().set(HttpHeaderNames.LOCATION, base + "/");
            respond(context, moved);
        } else {
            respond(context, Responses.text(HttpResponseStatus.NOT_FOUND, "Everything is under " + base + "/"));
        }
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof IdleStateEvent) {
            context.close();
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (!answered) {
            respond(context, Responses.text(HttpResponseStatus.BAD_REQUEST, "The request could not be served"));
        }
    }

    private void route(ChannelHandlerContext context, HttpRequest request, Caller caller, String path)
            throws IOException {
        String origin = request.headers().get(HttpHeaderNames.ORIGIN);
        sharedWith = origin != null && front.access.lists(origin) ? origin : null;
        Destination destination = Destination.of(path);
        if (destination != null && request.headers().containsValue(HttpHeaderNames.UPGRADE, "websocket", true)) {
            socket = new ClientSocket(context.channel(), front, caller, destination);
            socket.upgrade(request);
            context.pipeline().remove(this);
            // Refusals go over the socket, because a browser cannot read why a handshake failed.
            if (origin != null && sharedWith == null && !caller.isSameHost(origin) && !isNode(origin)) {
                socket.refuse(false, "This server does not let in the pages of " + origin);
            } else if (crowded != null) {
                socket.refuse(true, crowded);
            }
        } else if (crowded != null) {
            respond(context, Responses.text(HttpResponseStatus.SERVICE_UNAVAILABLE, crowded));
        } else if (path.equals("/rooms")) {
            respond(context, Responses.json(front.directory.listings()));
        } else if (path.equals("/games")) {
            respond(
                    context,
                    Responses.json(front.rooms.offeredGames().keySet().stream()
                            .map(game -> Map.of("name", game))
                            .toList()));
        } else if (path.equals("/health")) {
            respond(context, Responses.health(front.directory));
        } else {
            stream(context, front.pages.open(path.substring(1)));
        }
    }

    /** A page from one node of a cluster may be sent to any other. */
    private boolean isNode(String origin) {
        return front.directory.nodes().stream()
                .map(node -> node.address().resolve("/").toString().replaceFirst("^ws", "http"))
                .anyMatch(page -> Access.canonical(page).equals(origin));
    }

    private void timeOut(ChannelHandlerContext context, String reason) {
        if (socket != null && !socket.isPlaced()) {
            socket.refuse(true, reason);
        } else if (socket == null && !answered) {
            respond(context, Responses.text(HttpResponseStatus.REQUEST_TIMEOUT, reason));
            context.close();
        }
    }

    /** A page is read only as fast as the client takes it, so one that never reads holds little memory. */
    private void stream(ChannelHandlerContext context, Pages.@Nullable Page page) {
        if (page == null) {
            respond(context, Pages.missing());
            return;
        }
        begin(context, Responses.chunked(page.type()));
        context.pipeline().addBefore(context.name(), null, new ChunkedWriteHandler());
        context.writeAndFlush(new HttpChunkedInput(new ChunkedStream(page.content())))
                .addListener(ChannelFutureListener.CLOSE);
    }

    private void respond(ChannelHandlerContext context, FullHttpResponse response) {
        begin(context, response).addListener(sent -> context.close());
    }

    private Future<?> begin(ChannelHandlerContext context, HttpResponse response) {
        answered = true;
        context.channel().config().setAutoRead(false);
        response.headers().set(HttpHeaderNames.CONNECTION, "close").set(HttpHeaderNames.VARY, "origin");
        if (sharedWith != null) {
            response.headers().set(HttpHeaderNames.ACCESS_CONTROL_ALLOW_ORIGIN, sharedWith);
        }
        context.pipeline()
                .addFirst(new IdleStateHandler(0, front.limits.idleTimeout.toMillis(), 0, TimeUnit.MILLISECONDS));
        return context.writeAndFlush(response);
    }
}
