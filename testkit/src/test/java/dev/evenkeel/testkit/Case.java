package dev.evenkeel.testkit;

import dev.evenkeel.client.Client;
import dev.evenkeel.protocol.CommandType;
import dev.evenkeel.protocol.DoubleField;
import dev.evenkeel.protocol.EventType;
import dev.evenkeel.protocol.IntField;
import dev.evenkeel.protocol.Kind;
import dev.evenkeel.protocol.Message;
import dev.evenkeel.protocol.RefField;
import dev.evenkeel.protocol.Schema;
import dev.evenkeel.protocol.TextField;
import dev.evenkeel.world.Game;
import dev.evenkeel.world.Player;
import dev.evenkeel.world.Room;
import dev.evenkeel.world.World;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.TestInfo;

/**
 * A small game to stage one situation in. What each {@link #watch watched} client receives is also written to
 * {@code target/transcripts}, with all that the Java client made of it, and the JavaScript client must do the same.
 */
abstract class Case {
    final Schema schema = new Schema();
    final Kind ship = schema.kind("ship").positioned().owned();
    final DoubleField heading = ship.angle("heading");
    final IntField health = ship.integer("health");
    final RefField target = ship.reference("target");
    final Kind bag = schema.kind("bag").child();
    final Kind item = schema.kind("item").child();
    final EventType news = schema.event("news");
    final TextField text = news.text("text", 100);
    final RefField about = news.reference("about");
    final CommandType order = schema.command("order");
    final IntField amount = order.integer("amount").range(0, 1000);

    /** The callbacks of the watched clients, in order. */
    final List<String> log = new ArrayList<>();

    Harness harness;
    World world;

    private final List<VectorsRecorder> watched = new ArrayList<>();

    void open() {
        open((unused, rules) -> {}, options -> {});
    }

    /** Opens a room that sends on every third of its 60 ticks a second. */
    void open(Game game, Consumer<Room.Builder> options) {
        Room.Builder builder = Room.builder(schema, game);
        options.accept(builder);
        harness = new Harness(builder.build());
        world = harness.world();
    }

    VectorsRecorder watch() {
        return watch(harness.client());
    }

    VectorsRecorder watch(TestClient.Builder builder) {
        VectorsRecorder recorder = new VectorsRecorder(harness, builder);
        Client client = recorder.client;
        for (Kind kind : schema.kinds()) {
            client.onAdd(kind.name(), entity -> log.add("add " + entity.handle()));
            client.onChange(kind.name(), entity -> log.add("change " + entity.handle()));
            client.onRemove(kind.name(), (entity, why) -> log.add(why + " " + entity.handle()));
        }
        client.onEvent("news", event -> log.add(event.get(text)));
        client.onMissedEvents(count -> log.add("missed " + count));
        watched.add(recorder);
        return recorder;
    }

    Message news(String words, long entity) {
        return news.create().set(text, words).set(about, entity);
    }

    Player player(Client client) {
        return world.players().stream()
                .filter(each -> each.id() == client.player())
                .findAny()
                .orElseThrow();
    }

    void frame() {
        harness.ticks(3);
    }

    @AfterEach
    void writeTranscripts(TestInfo test) throws IOException {
        for (int i = 0; i < watched.size(); i++) {
            watched.get(i)
                    .writeTranscript(test.getTestMethod().orElseThrow().getName() + "-"
                            + Integer.toHexString(test.getDisplayName().hashCode()) + "-" + i);
        }
    }
}
