/** Drives rooms on a few threads, and serves them over WebSocket. */
module dev.evenkeel.server {
    requires transitive dev.evenkeel.world;
    requires io.netty.buffer;
    requires io.netty.codec;
    requires io.netty.codec.http;
    requires io.netty.common;
    requires io.netty.handler;
    requires io.netty.transport;
    requires org.slf4j;
    requires tools.jackson.databind;

    exports dev.evenkeel.server;
}
