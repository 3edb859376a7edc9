package dev.evenkeel.bench;

import static dev.evenkeel.bench.Script.MAX_POSITION;
import static dev.evenkeel.bench.Script.STEP;

import dev.evenkeel.bench.Script.Frame;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Makes the input of the replication workloads. The same arguments give the same script on any machine. */
final class Scripts {
    private Scripts() {}

    /** Each of 1,000 miners moves 10 from one of 200 asteroids to one of 8 players, in every frame. */
    static Script mining(int length) {
        int players = 8;
        int asteroids = 200;
        int[] transfers = IntStream.range(0, 1_000)
                .flatMap(miner -> IntStream.of(players + miner % asteroids, miner % players, 10))
                .toArray();
        Frame frame = new Frame(Frame.NONE, Frame.NONE, Frame.NONE, transfers, Frame.NONE);
        return new Script(
                1, 0, 0, players, asteroids, frames(Frame.spawning(Frame.NONE, Frame.NONE), length, () -> frame));
    }

    /** Entities wander. With a radius in units, each client sees that far around a point that wanders too. */
    static Script swarm(int entities, int clients, int viewRadius, int length) {
        Random random = new Random(1);
        List<Point> swarm = scatter(entities, random);
        List<Point> eyes = scatter(viewRadius == 0 ? 0 : clients, new Random(2));
        List<Frame> frames = frames(Frame.spawning(withIds(swarm), positions(eyes)), length, () -> {
            swarm.forEach(Point::wander);
            eyes.forEach(Point::wander);
            return Frame.moving(withIds(swarm), positions(eyes));
        });
        return new Script(clients, (int) (viewRadius / STEP), entities, 0, 0, frames);
    }

    /** In each frame 100 random entities move 2 units in a random direction, and the rest stand still. */
    static Script idle(int entities, int length) {
        Random random = new Random(1);
        List<Point> crowd = scatter(entities, random);
        return forOneClient(crowd, length, () -> {
            List<Point> movers = IntStream.generate(() -> random.nextInt(entities))
                    .distinct()
                    .limit(100)
                    .mapToObj(crowd::get)
                    .toList();
            movers.forEach(Point::hop);
            return movers;
        });
    }

    /** Every entity steps by up to 48 sixteenths either way on each axis, so that no step predicts the next. */
    static Script jitter(int entities, int length) {
        List<Point> crowd = scatter(entities, new Random(1));
        return forOneClient(crowd, length, () -> {
            crowd.forEach(Point::jitter);
            return crowd;
        });
    }

    private static Script forOneClient(List<Point> crowd, int length, Supplier<List<Point>> move) {
        Frame first = Frame.spawning(withIds(crowd), Frame.NONE);
        return new Script(
                1, 0, crowd.size(), 0, 0, frames(first, length, () -> Frame.moving(withIds(move.get()), Frame.NONE)));
    }

    private static List<Frame> frames(Frame first, int length, Supplier<Frame> next) {
        List<Frame> frames = new ArrayList<>(List.of(first));
        while (frames.size() <= length) {
            frames.add(next.get());
        }
        return frames;
    }

    private static List<Point> scatter(int count, Random random) {
        return IntStream.range(0, count).mapToObj(id -> new Point(id, random)).toList();
    }

    private static int[] withIds(List<Point> points) {
        return points.stream()
                .flatMapToInt(point -> IntStream.of(point.id, round(point.x), round(point.y)))
                .toArray();
    }

    private static int[] positions(List<Point> points) {
        return points.stream()
                .flatMapToInt(point -> IntStream.of(round(point.x), round(point.y)))
                .toArray();
    }

    private static int round(double position) {
        return (int) Math.round(position);
    }

    /** A place on the map, in sixteenths, and a heading. It bounces off the walls. */
    private static final class Point {
        final int id;
        final Random random;
        double x;
        double y;
        double heading;

        Point(int id, Random random) {
            this.id = id;
            this.random = random;
            x = random.nextInt(MAX_POSITION + 1);
            y = random.nextInt(MAX_POSITION + 1);
            heading = random.nextDouble() * 2 * Math.PI;
        }

        void wander() {
            if (random.nextDouble() < 0.1) {
                heading += random.nextDouble() - 0.5;
            }
            advance(3 / STEP);
        }

        void hop() {
            heading = random.nextDouble() * 2 * Math.PI;
            advance(2 / STEP);
        }

        void jitter() {
            shift(random.nextInt(97) - 48, random.nextInt(97) - 48);
        }

        private void advance(double distance) {
            shift(distance * StrictMath.cos(heading), distance * StrictMath.sin(heading));
        }

        private void shift(double dx, double dy) {
            x += dx;
            y += dy;
            if (x < 0 || x > MAX_POSITION) {
                x = x < 0 ? -x : 2 * MAX_POSITION - x;
                heading = Math.PI - heading;
            }
            if (y < 0 || y > MAX_POSITION) {
                y = y < 0 ? -y : 2 * MAX_POSITION - y;
                heading = -heading;
            }
        }
    }
}
