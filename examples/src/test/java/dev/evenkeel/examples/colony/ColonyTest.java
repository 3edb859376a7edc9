package dev.evenkeel.examples.colony;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.LifecycleListener;
import com.badlogic.gdx.backends.headless.HeadlessApplication;
import com.badlogic.gdx.math.Vector2;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class ColonyTest {
    private final Colony colony = new Colony();

    @Test
    void noTickSearchesMoreThanItsBudgetAndEveryPawnGetsHome() {
        colony.create();

        while (!colony.pawns.stream().allMatch(Pawn::isHome)) {
            int before = colony.maze.visits;
            colony.tick();
            assertThat(colony.maze.visits - before).isLessThanOrEqualTo(Colony.CELLS_A_TICK);
        }

        assertThat(colony.maze.visits).isGreaterThan(10 * Colony.CELLS_A_TICK);
        assertThat(colony.pawns).hasSize(400).allMatch(pawn -> pawn.position.epsilonEquals(Vector2.Zero, 0.01f));
    }

    @Test
    void itRunsToItsEndInLibGdxsOwnLoop() throws InterruptedException {
        CountDownLatch ended = new CountDownLatch(1);

        new HeadlessApplication(colony).addLifecycleListener(new LifecycleListener() {
            @Override
            public void pause() {}

            @Override
            public void resume() {}

            @Override
            public void dispose() {
                ended.countDown();
            }
        });
        ended.await();

        assertThat(colony.pawns).hasSize(400).allMatch(Pawn::isHome);
    }
}
