package dev.evenkeel.examples.colony;

import com.badlogic.gdx.math.Vector2;
import dev.evenkeel.turns.Scheduler;
import dev.evenkeel.turns.Task;
import java.util.ArrayDeque;
import java.util.Deque;

/** Looks ahead every sixth tick, and walks toward what it chose on every tick. */
final class Pawn {
    private static final float CELLS_A_TICK = 1;

    final Vector2 position = new Vector2();
    final Vector2 previous = new Vector2();

    private final Vector2 waypoint = new Vector2();
    private final Deque<Integer> path = new ArrayDeque<>();
    private final Task look;
    private boolean hasPath;

    Pawn(Maze maze, int number, Scheduler scheduler) {
        int start = maze.freeCell(number);
        position.set(Maze.column(start), Maze.row(start));
        waypoint.set(position);

        look = scheduler.every(6).named("look").start(elapsedTicks -> chooseWaypoint());
        look.sleep();
        scheduler.submit(new PathSearch(maze, start, Maze.HOME, found -> {
            path.addAll(found);
            hasPath = true;
            look.wake();
        }));
    }

    void walk() {
        previous.set(position);
        position.lerp(waypoint, Math.min(1, CELLS_A_TICK / position.dst(waypoint)));
    }

    boolean isHome() {
        return hasPath && path.isEmpty() && position.epsilonEquals(waypoint, 0.01f);
    }

    /** Takes the next straight stretch of the path, once the last is done. */
    private void chooseWaypoint() {
        if (isHome()) {
            look.cancel();
        } else if (position.epsilonEquals(waypoint, 0.01f)) {
            int cell = path.remove();
            int stride = path.isEmpty() ? 0 : path.element() - cell;
            while (!path.isEmpty() && path.element() == cell + stride) {
                cell = path.remove();
            }
            waypoint.set(Maze.column(cell), Maze.row(cell));
        }
    }
}
