package dev.evenkeel.examples.relay;

import dev.evenkeel.outbox.Outbox;
import dev.evenkeel.time.Burst;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;

/** One player's connection. It mines in bursts, and sends only the newest totals when the channel can take them. */
final class Miner extends ChannelInboundHandlerAdapter {
    private final Burst mining = Burst.perSecond(1000).timesASecond(4);
    private final Outbox<String, String> outbox = new Outbox<>();
    private long asteroid = 100_000;
    private long cargo;

    /** Called on the channel's event loop, at whatever rate the game happens to run. */
    void frame(ChannelHandlerContext context, long frameNanos) {
        long ore = Math.min(asteroid, mining.advance(frameNanos));
        if (ore > 0) {
            asteroid -= ore;
            cargo += ore;
            outbox.put("asteroid", "asteroid " + asteroid + "\n");
            outbox.put("cargo", "cargo " + cargo + "\n");
            if (asteroid == 0) {
                outbox.add("depleted\n");
            }
        }
        // While the channel is backed up, nothing is flushed, and newer totals go on replacing the ones that wait.
        if (context.channel().isWritable() && !outbox.isEmpty()) {
            outbox.flush(packet -> context.write(packet).addListener(ChannelFutureListener.CLOSE_ON_FAILURE));
            context.flush();
        }
    }
}
