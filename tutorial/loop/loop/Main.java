package loop;

import dev.evenkeel.outbox.Outbox;
import dev.evenkeel.time.Burst;
import dev.evenkeel.time.FixedStep;
import dev.evenkeel.turns.Scheduler;

/** Plays one second of a plain game loop, in which sixty miners think and dig. */
public final class Main {
    private static final long FRAME_NANOS = 25_000_000;

    private int thoughts;
    private long ore;

    public static void main(String[] args) {
        new Main().play();
    }

    private void play() {
        FixedStep step = new FixedStep(60);
        Scheduler scheduler = new Scheduler();
        Burst mining = Burst.perSecond(40).timesASecond(4);
        Outbox<String, String> outbox = new Outbox<>();
        for (int miner = 0; miner < 60; miner++) {
            scheduler.every(6, elapsedTicks -> thoughts++);
        }

        for (int frame = 0; frame < 40; frame++) {
            for (int due = step.advance(FRAME_NANOS); due > 0; due--) {
                scheduler.tick();
            }
            ore += mining.advance(FRAME_NANOS);
            outbox.put("totals", thoughts + " thoughts, " + ore + " ore");
        }
        outbox.flush(System.out::println);
    }
}
