package dev.evenkeel.server;

import dev.evenkeel.world.Refusal;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;

/** Holds one client to its bytes a second. It sees pings and the parts of messages too, so no flood is free. */
final class Throttle extends ChannelInboundHandlerAdapter {
    private static final int FRAME_COST = 64;

    private final Allowance bytes;
    private final Refusal refusal;

    Throttle(Limits limits) {
        long capacity = Math.max(limits.bytesPerSecond, 2 * limits.messageBytes);
        bytes = new Allowance(limits.bytesPerSecond, capacity, System.nanoTime());
        refusal = new Refusal("The client sent more than " + limits.bytesPerSecond + " bytes a second");
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (message instanceof WebSocketFrame frame
                && !bytes.spend(frame.content().readableBytes() + FRAME_COST, System.nanoTime())) {
            frame.release();
            context.fireExceptionCaught(refusal);
        } else {
            context.fireChannelRead(message);
        }
    }
}
