package dev.evenkeel.bench;

import java.util.List;

/**
 * When a server wrote each frame and when its client came to show it, in milliseconds on one clock.
 *
 * @param writtenMillis for each frame, from the first after the join
 * @param arrivals the frames that the client got, in order
 */
record Timeline(List<Double> writtenMillis, List<Arrival> arrivals) {
    /** Frames are numbered from 1. */
    record Arrival(int frame, double millis) {}

    /**
     * Samples the age of the client's state once a millisecond, from the first write to the last. The age is the time
     * since that state was written, so even on a perfect link it climbs to the gap between frames.
     */
    double[] ages() {
        double start = writtenMillis.get(0);
        double[] ages = new double[(int) (writtenMillis.get(writtenMillis.size() - 1) - start)];
        double shown = start;
        int next = 0;
        for (int sample = 0; sample < ages.length; sample++) {
            double now = start + sample;
            while (next < arrivals.size() && arrivals.get(next).millis <= now) {
                shown = writtenMillis.get(arrivals.get(next++).frame - 1);
            }
            ages[sample] = now - shown;
        }
        return ages;
    }
}
