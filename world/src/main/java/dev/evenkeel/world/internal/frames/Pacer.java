package dev.evenkeel.world.internal.frames;

import dev.evenkeel.protocol.ProtocolException;

/**
 * Decides, from acknowledgements, whether a link can take another frame. Socket buffers would hide seconds of backlog,
 * so it keeps only about one round trip's worth of frames in flight.
 *
 * <p>A probe sent on an empty link measures the round trip. Whatever a frame takes beyond that is time spent squeezing
 * through the link; when that is longer than the gap between sends, it sets the pace instead.
 */
final class Pacer {
    private static final long SECOND = 1_000_000_000;
    private static final long HEARTBEAT = 2 * SECOND;
    private static final long BETWEEN_REMEASURES = 5 * SECOND;
    private static final int MAX_IN_FLIGHT = 128;

    private final long[] sentAt = new long[MAX_IN_FLIGHT];
    private long sent;
    private long acknowledged;
    private long probe = -1;
    private long lastProbeAt;
    private long lastAckAt;
    private long roundTrip;
    private long squeeze;
    private long latency;

    /** A link that holds frames back may have grown longer, not narrower. It is drained now and then, to find out. */
    private boolean draining = true;

    boolean wantsProbe(long now) {
        return sent == acknowledged && (draining || now - lastAckAt >= HEARTBEAT);
    }

    void sentProbe(long now) {
        probe = sent;
        lastProbeAt = now;
        draining = false;
        sent(now);
    }

    void sent(long now) {
        sentAt[(int) (sent++ % MAX_IN_FLIGHT)] = now;
    }

    boolean admits(long now, long sendGap) {
        long inFlight = sent - Math.max(acknowledged, probe + 1);
        boolean narrow = 5 * squeeze > 6 * sendGap;
        boolean full =
                (narrow ? inFlight * squeeze : (inFlight - 2) * sendGap) > roundTrip || inFlight >= MAX_IN_FLIGHT - 1;
        draining |= full && now - lastProbeAt >= BETWEEN_REMEASURES;
        return !full && !draining;
    }

    void acknowledge(long count, long now) {
        if (count > sent - acknowledged) {
            throw new ProtocolException("The client acknowledged frames that were never sent");
        }
        for (long end = acknowledged + count; acknowledged < end; acknowledged++) {
            long departure = sentAt[(int) (acknowledged % MAX_IN_FLIGHT)];
            latency = now - departure;
            if (acknowledged == probe) {
                roundTrip = Math.min(latency, SECOND);
                // Clients answer the first probe after the welcome, which makes a narrow link look long.
                lastProbeAt -= probe == 0 ? BETWEEN_REMEASURES : 0;
            } else {
                roundTrip = Math.min(latency, roundTrip);
                squeeze += (Math.min(SECOND, now - Math.max(lastAckAt, departure + roundTrip)) - squeeze) / 4;
            }
            lastAckAt = now;
        }
    }

    long roundTrip() {
        return roundTrip;
    }

    /** How long the oldest message in flight has been under way. */
    long unanswered(long now) {
        return sent == acknowledged ? 0 : now - sentAt[(int) (acknowledged % MAX_IN_FLIGHT)];
    }

    /** About how old a frame is when the client has it: its whole journey, less the way back. */
    long age(long now) {
        return Math.max(latency, unanswered(now)) - roundTrip / 2;
    }
}
