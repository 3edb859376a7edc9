package dev.evenkeel.examples.relay;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.string.StringEncoder;
import java.net.InetAddress;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;

/** Gives everyone who connects a {@link Miner}, and runs each at 500 frames a second. */
public final class MiningServer {
    private static final long FRAME_NANOS = 2_000_000;

    private MiningServer() {}

    public static void main(String[] args) {
        Channel server = start(new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory()));
        System.out.println("Connect to " + server.localAddress() + " with any line-based client");
    }

    static Channel start(EventLoopGroup loop) {
        return new ServerBootstrap()
                .group(loop)
                .channel(NioServerSocketChannel.class)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        Miner miner = new Miner();
                        ChannelHandlerContext context = channel.pipeline()
                                .addLast(new StringEncoder(), miner)
                                .lastContext();
                        ScheduledFuture<?> frames = channel.eventLoop()
                                .scheduleAtFixedRate(
                                        () -> miner.frame(context, FRAME_NANOS), 0, FRAME_NANOS, TimeUnit.NANOSECONDS);
                        channel.closeFuture().addListener(closed -> frames.cancel(false));
                    }
                })
                .bind(InetAddress.getLoopbackAddress(), 0)
                .syncUninterruptibly()
                .channel();
    }
}
