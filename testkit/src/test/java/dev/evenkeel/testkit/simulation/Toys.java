package dev.evenkeel.testkit.simulation;

import dev.evenkeel.protocol.BooleanField;
import dev.evenkeel.protocol.CommandType;
import dev.evenkeel.protocol.EventType;
import dev.evenkeel.protocol.IntField;
import dev.evenkeel.protocol.Kind;
import dev.evenkeel.protocol.LongField;
import dev.evenkeel.protocol.RefField;
import dev.evenkeel.protocol.Schema;
import dev.evenkeel.protocol.TextField;
import java.util.List;

/** A schema with every sort of field and kind. Without secrets, clients with one view can share their frames. */
final class Toys {
    final Schema schema = new Schema();
    final Kind unit = schema.kind("unit").positioned().owned();
    final Kind rock = schema.kind("rock").positioned().priority(3);
    final Kind score = schema.kind("score");
    final Kind bag = schema.kind("bag").child();
    final Kind item = schema.kind("item").child();
    final BooleanField cloaked = unit.bool("cloaked");
    final EventType noise = schema.event("noise");
    final IntField serial = noise.integer("serial");
    final RefField source = noise.reference("source");
    final CommandType order = schema.command("order");
    final IntField number = order.integer("number");
    final boolean hasSecrets;

    Toys(boolean hasSecrets) {
        this.hasSecrets = hasSecrets;
        unit.height();
        unit.angle("heading");
        unit.exact("mass");
        unit.enumeration("mood", List.of("calm", "angry", "asleep"));
        unit.reference("friend");
        unit.integer("plan").serverOnly();
        rock.integer("ore");
        score.longInteger("points");
        score.bytes("badge", 20);
        bag.decimal("weight", 0.1).range(-5, 5);
        item.integer("count");
        TextField note = unit.text("note", 40);
        TextField label = item.text("label", 12);
        LongField gold = unit.longInteger("gold");
        if (hasSecrets) {
            note.ownerOnly();
            label.ownerOnly();
            gold.ownerOnly();
        }
    }
}
