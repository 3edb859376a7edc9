package dev.evenkeel.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.evenkeel.protocol.BooleanField;
import dev.evenkeel.protocol.BytesField;
import dev.evenkeel.protocol.CommandType;
import dev.evenkeel.protocol.DoubleField;
import dev.evenkeel.protocol.EnumField;
import dev.evenkeel.protocol.EventType;
import dev.evenkeel.protocol.IntField;
import dev.evenkeel.protocol.Kind;
import dev.evenkeel.protocol.LongField;
import dev.evenkeel.protocol.Message;
import dev.evenkeel.protocol.RefField;
import dev.evenkeel.protocol.Schema;
import dev.evenkeel.protocol.Shape;
import dev.evenkeel.protocol.TextField;
import dev.evenkeel.world.Refusal;
import dev.evenkeel.world.Room;
import dev.evenkeel.world.Rules;
import dev.evenkeel.world.View;
import dev.evenkeel.world.World;
import java.io.IOException;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Makes and checks the vectors in {@code protocol/vectors}, which the JavaScript client's tests play too. */
class VectorsTest {
    private final Schema schema = new Schema();
    private final Kind ship = schema.kind("ship").positioned().owned();
    private final DoubleField heading = ship.angle("heading");
    private final IntField fuel = ship.integer("fuel").ownerOnly();
    private final RefField target = ship.reference("target");
    private final Kind cargo = schema.kind("cargo").child();
    private final IntField tons = cargo.integer("tons");
    private final Kind sample = schema.kind("sample");
    private final EveryType stored = new EveryType(sample);
    private final EventType hit = schema.event("hit");
    private final RefField victim = hit.reference("victim");
    private final EventType echo = schema.event("echo");
    private final CommandType store = schema.command("store");
    private final CommandType steer = schema.command("steer").newestOnly();
    private final DoubleField course = steer.angle("course");

    private static final class EveryType {
        final BooleanField flag;
        final IntField count;
        final LongField total;
        final DoubleField price;
        final DoubleField bearing;
        final DoubleField exact;
        final EnumField<String> color;
        final TextField label;
        final BytesField blob;
        final RefField link;

        EveryType(Shape shape) {
            flag = shape.bool("flag");
            count = shape.integer("count");
            total = shape.longInteger("total");
            price = shape.decimal("price", 0.1).range(0.3, 70.7);
            bearing = shape.angle("bearing");
            exact = shape.exact("exact");
            color = shape.enumeration("color", List.of("red", "green", "blü"));
            label = shape.text("label", 200);
            blob = shape.bytes("blob", 8);
            link = shape.reference("link");
        }

        void copy(Message from, World world, long to) {
            world.set(to, flag, from.get(flag));
            world.set(to, count, from.get(count));
            world.set(to, total, from.get(total));
            world.set(to, price, from.get(price));
            world.set(to, bearing, from.get(bearing));
            world.set(to, exact, from.get(exact));
            world.set(to, color, from.get(color));
            world.set(to, label, from.get(label));
            world.set(to, blob, from.get(blob));
            world.set(to, link, from.get(link));
        }
    }

    VectorsTest() {
        List.of(echo, store).forEach(EveryType::new);
        ship.integer("secret").serverOnly();
    }

    @Test
    void everyTypeOfValueTravelsBothWays() throws IOException {
        Room room = room().startTick(1L << 40).build();
        long entity = room.world().spawn(sample);
        VectorsRecorder run = new VectorsRecorder(room, "ticket", "Zoë 🐟", true);
        List<List<Object>> orders = List.of(
                List.of("count", Integer.MIN_VALUE, "total", Long.MIN_VALUE, "exact", -0.0, "label", "\ufeff\0🐟"),
                List.of("count", Integer.MAX_VALUE, "total", Long.MAX_VALUE, "exact", Double.NaN, "price", 70.7),
                List.of("flag", true, "total", -1L, "price", 1.25, "bearing", 0.0625, "label", "a".repeat(128)),
                List.of("color", "blü", "bearing", -720.1875, "blob", new byte[] {0, -1, 127}, "link", entity),
                List.of("count", 13, "label", "refused"),
                List.of("exact", Double.NEGATIVE_INFINITY, "bearing", 359.99, "total", 0xffff_ffffL),
                List.of("exact", Math.PI));
        for (List<Object> order : orders) {
            run.send("store", order.toArray());
            run.harness.ticks(4);
        }
        run.request("shout", "grüezi");
        run.request("whisper", "");
        run.harness.settle();

        run.harness.assertReplicaEquals(run.client);
        run.assertMatches("values");
    }

    @Test
    void entitiesComeAndGoThroughViewsAndALostLink() throws IOException {
        Room room = room().build();
        World world = room.world();
        long near = world.spawn(ship, 20, 0);
        long far = world.spawn(ship, 400, 0);
        long crate = world.spawnChild(cargo, near);
        world.set(near, fuel, 9);
        world.set(near, target, far);
        VectorsRecorder run = new VectorsRecorder(room, "", "", false);
        long mine = world.players().iterator().next().entity();
        run.setCamera(0, 0, 100);
        run.send("steer", "course", 340);
        for (int tick = 0; tick < 24; tick++) {
            run.harness.tick();
            if (tick == 12) {
                world.teleport(mine, -50, 50);
            }
            world.move(mine, world.x(mine) + 0.5, world.y(mine) - 0.25);
            world.set(mine, heading, world.get(mine, heading) + 3);
            if (tick >= 4) {
                run.draw(mine);
            }
        }

        world.setParent(crate, mine);
        world.set(crate, tons, 4);
        run.setCamera(200, 0, 300);
        run.harness.ticks(4);

        long shot = world.spawn(ship, 1, 1);
        world.emitAbout(shot, hit.create().set(victim, shot));
        world.despawn(shot);
        world.move(near, 21, 1);
        world.emit(hit.create().set(victim, near));
        world.despawn(near);
        long heir = world.spawn(ship, 5, 5);
        run.setCamera(0, 0, 100);
        run.harness.ticks(4);

        run.send("steer", "course", 90);
        run.cut();
        world.despawn(heir);
        world.set(crate, tons, 5);
        run.harness.settle();
        run.harness.ticks(4);
        run.harness.settle();

        assertThat(world.get(mine, heading)).isEqualTo(90);
        run.harness.assertReplicaEquals(run.client, entity -> entity != far);
        run.assertMatches("life-cycle");
    }

    @Test
    void aCrowdSqueezesThroughATightBudget() throws IOException {
        Room room = room().byteBudget(64).eventLimit(3).build();
        World world = room.world();
        long[] crowd = LongStream.range(0, 24)
                .map(each -> world.spawn(ship, 200 * world.random(), 200 * world.random()))
                .toArray();
        VectorsRecorder run = new VectorsRecorder(room, "", "", false);
        run.setCamera(100, 100, 500);
        for (int tick = 0; tick < 32; tick++) {
            for (int at = 0; at < crowd.length; at++) {
                long each = crowd[at];
                if (tick < 16 ? world.random() < 0.6 : at % 6 < 2) {
                    double stride = tick < 16 ? 8 * world.random() : at;
                    world.move(each, world.x(each) + stride, world.y(each));
                }
                if (world.random() < 0.02) {
                    world.set(each, target, crowd[tick % crowd.length]);
                }
                if (tick == 10 && at < 7) {
                    world.emit(hit.create().set(victim, each));
                }
            }
            run.harness.tick();
        }
        run.harness.settle();

        run.harness.assertReplicaEquals(run.client);
        run.assertMatches("tight-budget");
    }

    private Room.Builder room() {
        return Room.builder(schema, this::setUp).seed(7).tickRate(50).sendRate(25);
    }

    private void setUp(World world, Rules rules) {
        rules.defaultView(View.camera(500));
        rules.onJoin(player -> {
            player.setEntity(world.spawn(ship, 0, 0));
            world.set(player.entity(), fuel, 100);
        });
        rules.onCommand(steer, (player, order) -> world.set(player.entity(), heading, order.get(course)));
        rules.onCommand(store, (player, order) -> {
            if (order.get(stored.count) == 13) {
                throw new Refusal("Thirteen is unlucky");
            }
            stored.copy(order, world, world.first(sample));
            world.emitTo(player, echo.fromBytes(order.toBytes()));
        });
        rules.onRequest("shout", (room, body) -> body + "!");
    }
}
