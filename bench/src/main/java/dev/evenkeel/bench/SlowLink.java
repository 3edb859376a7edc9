package dev.evenkeel.bench;

import static dev.evenkeel.bench.LiveGame.FRAMES_A_SECOND;

import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;

/**
 * Has 200 entities jitter over real sockets, three times for each system: on a perfect link, to learn what the full
 * rate needs; on a link that passes half of that; and on a wide link with a long round trip.
 */
final class SlowLink {
    private static final int ENTITIES = 200;
    private static final Duration LONG_ROUND_TRIP = Duration.ofMillis(300);

    private record Trial(Timeline timeline, double bytesAFrame) {}

    private SlowLink() {}

    static void run(Settings settings, Report report) throws IOException {
        boolean quick = settings.effort().equals(Effort.QUICK);
        measure(Report.EVENKEEL, LiveEvenkeel::new, quick, report);
        if (settings.withPeers()) {
            measure("colyseus", LiveColyseus::new, quick, report);
        }
        report.target(Figure.AGE_MS, 500);
        // Growth by less than the gap between two frames cannot be told from none.
        report.target(Figure.GROWTH_MS, 1000.0 / FRAMES_A_SECOND);
        report.targetAtLeast(Figure.FAR_FRAMES, FRAMES_A_SECOND - 1);
    }

    private static void measure(String system, LiveGame.Starter starter, boolean quick, Report report)
            throws IOException {
        double need = play(starter, quick ? 1 : 5, Relay.WIDE, Duration.ZERO).bytesAFrame;
        report.put(system, Figure.WIRE_BYTES, need);

        double[] ages = play(starter, quick ? 5 : 30, need * FRAMES_A_SECOND / 2, Duration.ZERO)
                .timeline
                .ages();
        int fifth = ages.length / 5;
        double early = quantile(0.5, Arrays.copyOf(ages, fifth));
        double late = quantile(0.5, Arrays.copyOfRange(ages, ages.length - fifth, ages.length));
        report.put(system, Figure.AGE_MS, quantile(0.99, ages));
        report.put(system, Figure.EARLY_AGE_MS, early);
        report.put(system, Figure.LATE_AGE_MS, late);
        report.put(system, Figure.GROWTH_MS, late - early);

        int seconds = quick ? 3 : 30;
        Timeline far = play(starter, seconds, Relay.WIDE, LONG_ROUND_TRIP).timeline;
        report.put(system, Figure.FAR_FRAMES, (double) far.arrivals().size() / seconds);
    }

    private static Trial play(LiveGame.Starter starter, int seconds, double bytesASecond, Duration roundTrip)
            throws IOException {
        try (LiveGame game = starter.start(Scripts.jitter(ENTITIES, seconds * FRAMES_A_SECOND));
                Relay relay = new Relay(game.port(), bytesASecond, roundTrip)) {
            game.join(relay.port());
            long joinBytes = relay.bytesToClients();
            Timeline timeline = game.play(relay::widen);
            double bytes = (double) (relay.bytesToClients() - joinBytes);
            return new Trial(timeline, bytes / timeline.arrivals().size());
        }
    }

    private static double quantile(double share, double[] samples) {
        return Arrays.stream(samples).sorted().toArray()[(int) Math.ceil(share * samples.length) - 1];
    }
}
