package dev.evenkeel.examples.colony;

import java.util.stream.IntStream;

/** A square of numbered cells, crossed by walls whose doors are at alternate ends. */
final class Maze {
    static final int HOME = 0;

    private static final int SIDE = 40;

    /** How many cells searches have looked at. */
    int visits;

    static int column(int cell) {
        return cell % SIDE;
    }

    static int row(int cell) {
        return cell / SIDE;
    }

    int freeCell(int number) {
        int cell = SIDE * SIDE - 1 - 3 * number;
        return isFree(cell) ? cell : cell + SIDE;
    }

    int[] neighbors(int cell) {
        visits++;
        return IntStream.of(
                        cell - SIDE,
                        cell + SIDE,
                        column(cell) > 0 ? cell - 1 : -1,
                        column(cell) < SIDE - 1 ? cell + 1 : -1)
                .filter(Maze::isFree)
                .toArray();
    }

    private static boolean isFree(int cell) {
        int door = row(cell) / 10 % 2 == 0 ? 0 : SIDE - 1;
        return cell >= 0 && cell < SIDE * SIDE && (row(cell) % 10 != 5 || column(cell) == door);
    }
}
