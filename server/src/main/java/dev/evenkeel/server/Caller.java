package dev.evenkeel.server;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.stream.Stream;

/**
 * Who sent a request, and to which host, seen through any trusted proxies.
 *
 * @param host with its port, as the client wrote it
 */
record Caller(InetAddress address, String host) {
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
        return new Caller(address, headers.get(HttpHeaderNames.HOST, ""));
    }

    /** Whether a page of this origin came from the host that was called. A proxy may have ended its TLS. */
    boolean isSameHost(String origin) {
        return Stream.of("http://", "https://").anyMatch(scheme -> origin.equals(Access.canonical(scheme + host)));
    }
}
