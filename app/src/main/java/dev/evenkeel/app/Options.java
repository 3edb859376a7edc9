package dev.evenkeel.app;

import dev.evenkeel.app.scenario.BadInput;
import java.time.Duration;

/** Checks the values of options. */
final class Options {
    private static final double MIN_SECONDS = 0.001;
    private static final int MAX_SECONDS = 1_000_000;

    private Options() {}

    static int between(String option, int value, int min, int max) {
        if (value < min || value > max) {
            throw outOfRange(option, value, min, max);
        }
        return value;
    }

    static Duration seconds(double seconds) {
        if (!(seconds >= MIN_SECONDS && seconds <= MAX_SECONDS)) {
            throw outOfRange("--seconds", seconds, MIN_SECONDS, MAX_SECONDS);
        }
        return Duration.ofNanos(Math.round(seconds * 1e9));
    }

    private static BadInput outOfRange(String option, Number value, Number min, Number max) {
        return new BadInput(option + " must be from " + min + " to " + max + ", but is " + value + ".");
    }
}
