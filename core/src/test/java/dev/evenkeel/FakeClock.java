package dev.evenkeel;

import dev.evenkeel.time.Clock;

/** Time that passes only when it is slept or spent. */
public final class FakeClock implements Clock {
    public long now;
    public int sleeps;
    public int readings;

    @Override
    public long nanos() {
        readings++;
        return now;
    }

    @Override
    public void sleep(long nanos) {
        sleeps++;
        now += nanos;
    }
}
