package dev.evenkeel.protocol.internal;

import java.security.SecureRandom;
import java.util.Base64;

/** Resume tokens: 144 random bits and, after a slash, the name of the room. Clients treat them as opaque. */
public final class Tokens {
    private static final SecureRandom RANDOM = new SecureRandom();

    private Tokens() {}

    public static String issue(String room) {
        byte[] secret = new byte[18];
        RANDOM.nextBytes(secret);
        return Base64.getUrlEncoder().encodeToString(secret) + "/" + room;
    }

    public static String roomOf(String token) {
        return token.substring(token.indexOf('/') + 1);
    }
}
