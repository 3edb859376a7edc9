package dev.evenkeel.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.evenkeel.creatures.Thinking;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.Test;

class HerdTest {
    private static final int COUNT = 3_000;

    @Test
    void thePeerTakesTheSamePathsAsCreaturesThatThinkOnEveryTick() {
        assertThatNoException().isThrownBy(() -> compareWithThePeer(1));
    }

    @Test
    void theCheckNoticesCreaturesThatThinkLessOften() {
        assertThatIllegalStateException()
                .isThrownBy(() -> compareWithThePeer(6))
                .withMessageContaining("same path");
    }

    @Test
    void twoThreadsEndInTheSameStateAsOne() {
        Executor newThread = work -> new Thread(work).start();
        EvenkeelHerd alone = new EvenkeelHerd(COUNT, 6, 1, newThread);
        EvenkeelHerd helped = new EvenkeelHerd(COUNT, 6, 2, newThread);
        for (int tick = 0; tick < 20; tick++) {
            alone.tick();
            helped.tick();
        }

        assertThat(helped.hash()).isEqualTo(alone.hash());
    }

    private static void compareWithThePeer(int period) {
        Herding.checkSamePaths(new EvenkeelHerd(COUNT, period, Thinking.STAGGERED), new GdxHerd(COUNT), COUNT);
    }
}
