package dev.evenkeel.server;

import dev.evenkeel.protocol.internal.ToClient;
import dev.evenkeel.world.Connection;
import dev.evenkeel.world.Link;
import dev.evenkeel.world.Room;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrameAggregator;
import io.netty.handler.codec.http.websocketx.WebSocketServerProtocolConfig;
import io.netty.handler.codec.http.websocketx.WebSocketServerProtocolHandler;
import org.jspecify.annotations.Nullable;

/** Joins one WebSocket to a room: its messages go to the room's {@link Connection}, and it is that room's {@link Link}. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close ends in channelInactive.
final class ClientSocket extends SimpleChannelInboundHandler<WebSocketFrame> implements Link {
    private static final int MAX_MESSAGE_BYTES = 128 * 1024;

    private final Channel channel;
    private final @Nullable Room room;
    private @Nullable Connection connection;

    private ClientSocket(Channel channel, @Nullable Room room) {
        this.channel = channel;
        this.room = room;
    }

    /** A missing room is reported over the socket, because a browser cannot read why a handshake failed. */
    static void upgrade(ChannelHandlerContext context, FullHttpRequest request, @Nullable Room room) {
        WebSocketServerProtocolConfig config = WebSocketServerProtocolConfig.newBuilder()
                .websocketPath(request.uri())
                .maxFramePayloadLength(MAX_MESSAGE_BYTES)
                .forceCloseTimeoutMillis(1000)
                .build();
        context.pipeline()
                .addLast(new WebSocketServerProtocolHandler(config))
                .addLast(new WebSocketFrameAggregator(MAX_MESSAGE_BYTES))
                .addLast(new ClientSocket(context.channel(), room));
        context.fireChannelRead(request.retain());
        context.pipeline().remove(context.handler());
    }

    @Override
    public void send(byte[] bytes, int offset, int length) {
        channel.writeAndFlush(new BinaryWebSocketFrame(
                        channel.alloc().ioBuffer(length).writeBytes(bytes, offset, length)))
                .addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
    }

    @Override
    public void close() {
        channel.close();
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, WebSocketFrame frame) {
        if (room == null) {
            byte[] farewell = new ToClient.Close(false, "There is no such room", "").encode();
            send(farewell, 0, farewell.length);
            close();
            return;
        }
        if (connection == null) {
            connection = room.connect(this);
        }
        connection.receive(ByteBufUtil.getBytes(frame.content()));
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        if (connection != null) {
            connection.lost();
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        close();
    }
}
