package dev.evenkeel.world;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenkeel.protocol.EnumField;
import dev.evenkeel.protocol.Kind;
import dev.evenkeel.protocol.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.function.LongPredicate;
import java.util.function.LongToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the spatial index against brute force, for crowds that spread, gather, line up and change. */
class SearchTest {
    private final Schema schema = new Schema();
    private final Kind dot = schema.kind("dot").positioned();
    private final EnumField<String> color = dot.enumeration("color", List.of("red", "green", "blue"));
    private final Room room =
            Room.builder(schema, (unused, rules) -> rules.index(color)).build();
    private final World world = room.world();
    private final List<Long> dots = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6})
    void searchesFindWhatBruteForceFinds(long seed) {
        Random random = new Random(seed);
        for (int round = 0; round < 40; round++) {
            double spread = new double[] {0, 3, 200, 1e7}[random.nextInt(4)];
            boolean lattice = random.nextBoolean();
            DoubleSupplier place =
                    () -> lattice ? Math.rint(random.nextGaussian() * spread) : random.nextGaussian() * spread;
            int wanted = random.nextInt(random.nextBoolean() ? 30 : 900);
            while (dots.size() > wanted) {
                world.despawn(dots.remove(random.nextInt(dots.size())));
            }
            room.tick();
            while (dots.size() < wanted) {
                dots.add(world.spawn(dot, place.getAsDouble(), place.getAsDouble()));
            }
            for (long each : dots) {
                if (random.nextInt(10) > 0) {
                    world.move(each, place.getAsDouble(), place.getAsDouble());
                    world.set(each, color, color.values().get(random.nextInt(3)));
                }
            }
            for (int query = 0; query < 20; query++) {
                double range = query == 0 ? Double.POSITIVE_INFINITY : Math.abs(place.getAsDouble());
                compare(place.getAsDouble(), place.getAsDouble(), range, query % 2 == 0 ? null : "green");
                changeAFew(random, place);
            }
        }
    }

    @Test
    void theNearestIsNeverTheAskerAndTheRangeIncludesItsEdge() {
        long asker = world.spawn(dot, 0, 0);
        long other = world.spawn(dot, 3, 4);

        assertThat(world.nearest(dot, asker, 5)).isEqualTo(other);
        assertThat(world.nearest(dot, asker, 4.999)).isZero();
    }

    @Test
    void theSameQuestionGetsANewAnswerAfterAMoveOrADeath() {
        long first = world.spawn(dot, 1, 0);
        long second = world.spawn(dot, 2, 0);
        Search search = world.search(dot).around(0, 0, 5);
        assertThat(search.nearest()).isEqualTo(first);

        world.move(first, 3, 0);
        assertThat(search.nearest()).isEqualTo(second);
        world.despawn(second);
        assertThat(search.nearest()).isEqualTo(first);
        assertThat(search.among(color, "blue").nearest()).isZero();
    }

    /** Too few for the index to be packed anew at once, so it must follow them one by one. */
    private void changeAFew(Random random, DoubleSupplier place) {
        for (int left = dots.size() / 16; left > 0; left--) {
            int which = random.nextInt(dots.size());
            switch (random.nextInt(4)) {
                case 0 -> world.despawn(dots.set(which, world.spawn(dot, place.getAsDouble(), place.getAsDouble())));
                case 1 -> world.set(dots.get(which), color, color.values().get(random.nextInt(3)));
                default -> world.move(dots.get(which), place.getAsDouble(), place.getAsDouble());
            }
        }
    }

    private void compare(double x, double y, double range, String only) {
        LongToDoubleFunction squared =
                each -> (world.x(each) - x) * (world.x(each) - x) + (world.y(each) - y) * (world.y(each) - y);
        LongPredicate filter = each -> each % 5 != 0;
        List<Long> expected = dots.stream()
                .filter(each -> squared.applyAsDouble(each) <= range * range && filter.test(each))
                .filter(each -> only == null || world.get(each, color).equals(only))
                .sorted()
                .toList();
        Search search = world.search(dot).around(x, y, range).where(filter);
        if (only != null) {
            search.among(color, only);
        }

        Search unfiltered = world.search(dot).around(x, y, range);
        assertThat(unfiltered.nearest())
                .isEqualTo(dots.stream()
                        .filter(each -> squared.applyAsDouble(each) <= range * range)
                        .min(Comparator.<Long>comparingDouble(squared::applyAsDouble)
                                .thenComparing(each -> each))
                        .orElse(0L));

        List<Long> all = new ArrayList<>();
        search.forEach(all::add);
        long[] nearest = new long[4];
        int found = search.nearest(nearest);

        assertThat(all).isEqualTo(expected);
        assertThat(Arrays.stream(nearest, 0, found).boxed().toList())
                .isEqualTo(expected.stream()
                        .sorted(Comparator.comparingDouble(squared::applyAsDouble))
                        .limit(4)
                        .toList());
    }
}
