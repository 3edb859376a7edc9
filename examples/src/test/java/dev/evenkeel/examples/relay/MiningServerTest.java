package dev.evenkeel.examples.relay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.channel.nio.NioIoHandler;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class MiningServerTest {
    @Test
    void aClientOnARealSocketGetsOneBatchForEachBurst() throws IOException {
        EventLoopGroup loop = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
        InetSocketAddress address = (InetSocketAddress) MiningServer.start(loop).localAddress();

        try (Socket socket = new Socket(address.getAddress(), address.getPort());
                BufferedReader lines = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8))) {
            assertThat(lines.lines().limit(4).toList())
                    .containsExactly("asteroid 99750", "cargo 250", "asteroid 99500", "cargo 500");
        } finally {
            loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).syncUninterruptibly();
        }
    }

    @Test
    void whileTheChannelIsBackedUpNewerTotalsReplaceTheWaitingOnes() {
        Miner miner = new Miner();
        EmbeddedChannel channel = new EmbeddedChannel(miner);
        ChannelHandlerContext context = channel.pipeline().lastContext();

        channel.unsafe().outboundBuffer().setUserDefinedWritability(1, false);
        IntStream.range(0, 60_000).forEach(frame -> miner.frame(context, 2_000_000));
        assertThat(channel.outboundMessages()).isEmpty();

        channel.unsafe().outboundBuffer().setUserDefinedWritability(1, true);
        miner.frame(context, 2_000_000);
        assertThat(channel.outboundMessages()).containsExactly("asteroid 0\n", "cargo 100000\n", "depleted\n");
    }
}
