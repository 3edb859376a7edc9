package dev.evenkeel.world;

import dev.evenkeel.protocol.Message;
import org.jspecify.annotations.Nullable;

/** The one door through which joins, leaves, commands and ticks reach a world. Nothing else from outside changes it. */
final class Inputs {
    @Nullable
    Recorder recorder;

    private final Rulebook rules;

    /** How many inputs and ticks have begun and not ended. One that throws never ends. */
    private int underWay;

    Inputs(Rulebook rules) {
        this.rules = rules;
    }

    /** Makes a player, who must {@link #join} next. */
    Player arrive(String identity, String data) {
        return rules.arrive(identity, data);
    }

    @Nullable
    String join(Player player) {
        if (recorder != null) {
            recorder.join(player);
        }
        underWay++;
        String refusal = rules.join(player);
        underWay--;
        return refusal;
    }

    void leave(Player player) {
        if (recorder != null) {
            recorder.leave(player);
        }
        underWay++;
        rules.leave(player);
        underWay--;
    }

    /** Refused commands are recorded too, because a rule may change the world before it refuses. */
    @Nullable
    String command(@Nullable Player player, Message command) {
        if (recorder != null) {
            recorder.command(player, command);
        }
        underWay++;
        String refusal = rules.command(player, command);
        underWay--;
        return refusal;
    }

    void tick() {
        underWay++;
        rules.tick();
        underWay--;
        if (recorder != null) {
            recorder.ticked();
        }
    }

    void stopRecording() {
        if (recorder != null) {
            // A replay cannot stop halfway through a step, so the hash of such a state would be of no use.
            recorder.finish(underWay == 0);
            recorder = null;
        }
    }
}
