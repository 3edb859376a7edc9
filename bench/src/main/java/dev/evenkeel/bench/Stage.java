package dev.evenkeel.bench;

import static dev.evenkeel.bench.Script.STEP;

import dev.evenkeel.protocol.IntField;
import dev.evenkeel.protocol.Kind;
import dev.evenkeel.protocol.Schema;
import dev.evenkeel.world.Player;
import dev.evenkeel.world.Room;
import dev.evenkeel.world.View;
import dev.evenkeel.world.World;
import java.util.ArrayList;
import java.util.List;

/** Plays a script in an Evenkeel room, through the public API and with default settings but for the byte budget. */
final class Stage {
    private static final int FRAMES_A_SECOND = 20;
    private static final int AMPLE_BYTES = 1 << 27;

    final Room room;
    /** The handle of each moving entity, by id. */
    final long[] movers;
    /** The handle of each stock's holder. */
    final long[] holders;

    private final Script script;
    private final World world;
    private final Kind mover;
    private final IntField[] minerals;
    private final List<Player> viewers = new ArrayList<>();

    Stage(Script script) {
        this.script = script;
        Schema schema = new Schema();
        mover = schema.kind("mover").positioned(STEP);
        Kind player = schema.kind("player");
        Kind asteroid = schema.kind("asteroid");
        IntField mined = player.integer("minerals");
        IntField left = asteroid.integer("minerals");
        room = Room.builder(schema, (unused, rules) -> rules.onJoin(this::seat))
                .tickRate(FRAMES_A_SECOND)
                .sendRate(FRAMES_A_SECOND)
                .byteBudget(AMPLE_BYTES)
                .build();
        world = room.world();
        movers = new long[script.ids()];
        int[] stocks = script.stocks();
        holders = new long[stocks.length];
        minerals = new IntField[stocks.length];
        for (int stock = 0; stock < stocks.length; stock++) {
            boolean isPlayer = stock < script.players();
            holders[stock] = world.spawn(isPlayer ? player : asteroid);
            minerals[stock] = isPlayer ? mined : left;
            world.set(holders[stock], minerals[stock], stocks[stock]);
        }
        write(script.frames().get(0));
    }

    /** Makes the writes of one frame, and runs the tick that sends them. */
    void play(int frame) {
        write(script.frames().get(frame));
        room.tick();
    }

    private void seat(Player viewer) {
        if (script.viewRadius() > 0) {
            viewers.add(viewer);
            aim(viewers.size() - 1, script.frames().get(0).eyes());
        }
    }

    private void write(Script.Frame frame) {
        for (int id : frame.despawns()) {
            world.despawn(movers[id]);
        }
        int[] spawns = frame.spawns();
        for (int i = 0; i < spawns.length; i += 3) {
            movers[spawns[i]] = world.spawn(mover, spawns[i + 1] * STEP, spawns[i + 2] * STEP);
        }
        move(frame.moves());
        transfer(frame.transfers());
        for (int client = 0; client < viewers.size(); client++) {
            aim(client, frame.eyes());
        }
    }

    private void move(int[] moves) {
        for (int i = 0; i < moves.length; i += 3) {
            world.move(movers[moves[i]], moves[i + 1] * STEP, moves[i + 2] * STEP);
        }
    }

    private void transfer(int[] transfers) {
        for (int i = 0; i < transfers.length; i += 3) {
            world.add(holders[transfers[i]], minerals[transfers[i]], -transfers[i + 2]);
            world.add(holders[transfers[i + 1]], minerals[transfers[i + 1]], transfers[i + 2]);
        }
    }

    private void aim(int client, int[] eyes) {
        viewers.get(client)
                .setView(View.around(eyes[2 * client] * STEP, eyes[2 * client + 1] * STEP, script.viewRadius() * STEP));
    }
}
