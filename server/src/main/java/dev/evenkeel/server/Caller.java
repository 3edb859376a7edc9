package dev.evenkeel.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.URLEncoder;
import java.util.stream.Stream;

/**
 * Who sent a request, and how they reached the server, seen through any trusted proxies.
 *
 * @param host with its port, as the client wrote it
 */
record Caller(InetAddress address, boolean secure, String host, String basePath) {
    static Caller of(InetAddress peer, HttpHeaders headers, Access access) {
        // Each proxy appends its own peer, so only the end of the list can be believed.
        String[] hops = String.join(",", headers.getAll("x-forwarded-for")).split(",", -1);
        InetAddress address = peer;
        for (int i = hops.length - 1; i >= 0 && access.trusts(address); i--) {
            InetAddress hop = NetUtil.createInetAddressFromIpAddressString(hops[i].strip());
            if (hop == null) {
                break;
            }
            address = hop;
        }
        String scheme = access.trusts(peer) ? headers.get("x-forwarded-proto") : null;
        boolean secure = scheme == null ? access.tls != null : scheme.startsWith("https") || scheme.startsWith("wss");
        return new Caller(address, secure, headers.get(HttpHeaderNames.HOST, ""), access.basePath);
    }

    /** Whether a page of this origin came from the host that was called. A proxy may have ended its TLS. */
    boolean isSameHost(String origin) {
        return Stream.of("http://", "https://").anyMatch(scheme -> origin.equals(Access.canonical(scheme + host)));
    }

    /** Where this caller finds a room. */
    String addressOf(String room) {
        return (secure ? "wss://" : "ws://") + host + basePath + "/rooms/"
                + URLEncoder.encode(room, UTF_8).replace("+", "%20");
    }
}
