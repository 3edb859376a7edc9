package dev.evenkeel.server;

import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.IOException;
import java.net.URI;
import java.util.Map;

/** Answers the HTTP requests of one connection, until one of them turns it into a room's WebSocket. */
final class Routes extends SimpleChannelInboundHandler<FullHttpRequest> {
    private static final String ROOM_PREFIX = "/rooms/";

    private final Rooms rooms;
    private final Pages pages;

    Routes(Rooms rooms, Pages pages) {
        this.rooms = rooms;
        this.pages = pages;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) throws IOException {
        String path =
                request.decoderResult().isSuccess() ? URI.create(request.uri()).getPath() : null;
        if (path == null || !path.startsWith("/") || !request.method().equals(HttpMethod.GET)) {
            respond(context, Responses.text(HttpResponseStatus.BAD_REQUEST, "Expected a GET request for a path"));
        } else if (path.startsWith(ROOM_PREFIX)) {
            HostedRoom hosted = rooms.find(path.substring(ROOM_PREFIX.length()));
            ClientSocket.upgrade(context, request, hosted == null ? null : hosted.room);
        } else if (path.equals("/rooms")) {
            respond(
                    context,
                    Responses.json(
                            rooms.all().stream().map(hosted -> hosted.listing).toList()));
        } else if (path.equals("/health")) {
            respond(context, Responses.json(Map.of("status", "ok")));
        } else {
            respond(context, pages.get(path.substring(1)));
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        respond(context, Responses.text(HttpResponseStatus.BAD_REQUEST, "The request could not be served"));
    }

    private static void respond(ChannelHandlerContext context, FullHttpResponse response) {
        response.headers().set("connection", "close");
        context.writeAndFlush(response).addListener(ChannelFutureListener.CLOSE);
    }
}
