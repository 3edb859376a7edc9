package dev.evenkeel.bench;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * The model of the herd workload, as one system runs it. Three species in equal numbers share a walled square. Every
 * creature approaches, and flees, the nearest of each species in range, at rates that do not cancel.
 */
interface Herd {
    int SPECIES = 3;
    int TICK_RATE = 30;
    int AREA_EACH = 400;
    int RANGE = 40;
    int START_SPEED = 30;
    int SPEED_LIMIT = 60;

    /** Where and how a creature starts. The heading is in degrees. */
    record Birth(int species, double x, double y, double heading) {}

    void tick();

    /** Of the creature with this place in the order of birth. */
    double x(int creature);

    /** Of the creature with this place in the order of birth. */
    double y(int creature);

    static int approachRate(int targetSpecies) {
        return 30 + 10 * targetSpecies;
    }

    static int fleeRate(int targetSpecies) {
        return 50 - 5 * targetSpecies;
    }

    static double side(int count) {
        return Math.sqrt((double) count * AREA_EACH);
    }

    static List<Birth> births(int count) {
        Random random = new Random(count);
        double side = side(count);
        return IntStream.range(0, count)
                .mapToObj(i -> new Birth(
                        i % SPECIES, random.nextDouble(side), random.nextDouble(side), random.nextDouble(360)))
                .toList();
    }
}
