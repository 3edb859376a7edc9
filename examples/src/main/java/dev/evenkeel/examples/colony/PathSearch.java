package dev.evenkeel.examples.colony;

import static java.util.Objects.requireNonNull;

import dev.evenkeel.turns.Job;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Consumer;

/** A breadth-first search, written so that it can stop after any cell and go on in a later tick. */
final class PathSearch implements Job {
    private final Maze maze;
    private final int start;
    private final Consumer<List<Integer>> onFound;
    private final Queue<Integer> frontier = new ArrayDeque<>();
    private final Map<Integer, Integer> towardGoal = new HashMap<>();

    /** It spreads from the goal, so that the path reads from the start. */
    PathSearch(Maze maze, int start, int goal, Consumer<List<Integer>> onFound) {
        this.maze = maze;
        this.start = start;
        this.onFound = onFound;
        frontier.add(goal);
        towardGoal.put(goal, goal);
    }

    @Override
    public boolean step() {
        int cell = frontier.remove();
        if (cell == start) {
            onFound.accept(path());
            return true;
        }
        for (int next : maze.neighbors(cell)) {
            if (towardGoal.putIfAbsent(next, cell) == null) {
                frontier.add(next);
            }
        }
        return false;
    }

    private List<Integer> path() {
        List<Integer> path = new ArrayList<>(List.of(start));
        for (int cell = start; cell != requireNonNull(towardGoal.get(cell)); path.add(cell)) {
            cell = requireNonNull(towardGoal.get(cell));
        }
        return path;
    }
}
