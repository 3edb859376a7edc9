package dev.evenkeel.server;

import dev.evenkeel.server.internal.Directory;
import io.netty.channel.Channel;
import io.netty.channel.ChannelInitializer;
import io.netty.handler.codec.http.HttpServerCodec;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** Sets up each connection to the public port. */
final class Front extends ChannelInitializer<Channel> {
    final Rooms rooms;
    final Directory directory;
    final Pages pages;
    final Access access;
    final Limits limits;
    final Census census;
    final Reception reception;

    Front(Rooms rooms, Directory directory, Pages pages, Access access, Limits limits) {
        this.rooms = rooms;
        this.directory = directory;
        this.pages = pages;
        this.access = access;
        this.limits = limits;
        census = new Census(limits);
        reception = new Reception(rooms, directory, access.hook);
    }

    @Override
    protected void initChannel(Channel channel) {
        InetAddress peer = ((InetSocketAddress) channel.remoteAddress()).getAddress();
        String crowded = census.enter(channel, access.trusts(peer) ? null : peer);
        if (!channel.isOpen()) {
            return;
        }
        if (access.tls != null) {
            channel.pipeline().addLast(access.tls.newHandler(channel.alloc()));
        }
        channel.pipeline().addLast(new HttpServerCodec(), new Routes(this, peer, crowded));
    }
}
