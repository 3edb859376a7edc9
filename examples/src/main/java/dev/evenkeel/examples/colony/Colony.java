package dev.evenkeel.examples.colony;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.backends.headless.HeadlessApplication;
import com.badlogic.gdx.math.Vector2;
import dev.evenkeel.time.FixedStep;
import dev.evenkeel.turns.Scheduler;
import java.util.ArrayList;
import java.util.List;

/** Four hundred pawns all ask for a path on the first tick, and no frame pays for more than its share. */
public final class Colony extends ApplicationAdapter {
    static final int PAWNS = 400;
    static final int CELLS_A_TICK = 20_000;

    final Maze maze = new Maze();
    final List<Pawn> pawns = new ArrayList<>();

    private final FixedStep step = new FixedStep(60);
    private final Scheduler scheduler =
            Scheduler.builder().jobBudget(CELLS_A_TICK).build();
    private final Vector2 drawnAt = new Vector2();

    public static void main(String[] args) {
        new HeadlessApplication(new Colony());
    }

    @Override
    public void create() {
        for (int n = 0; n < PAWNS; n++) {
            pawns.add(new Pawn(maze, n, scheduler));
        }
    }

    @Override
    public void render() {
        long frameNanos = (long) (Gdx.graphics.getDeltaTime() * 1e9);
        for (int due = step.advance(frameNanos); due > 0; due--) {
            tick();
        }
        for (Pawn pawn : pawns) {
            drawnAt.set(pawn.previous).lerp(pawn.position, (float) step.blend());
            // With a back end that has a screen, draw the pawn at drawnAt here.
        }
        if (pawns.stream().allMatch(Pawn::isHome)) {
            Gdx.app.exit();
        }
    }

    @Override
    public void dispose() {
        Gdx.app.log("colony", "All home after " + scheduler.currentTick() + " ticks: " + scheduler.statistics());
    }

    void tick() {
        scheduler.tick();
        pawns.forEach(Pawn::walk);
    }
}
