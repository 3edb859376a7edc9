package dev.evenkeel.world;

import dev.evenkeel.protocol.Message;
import org.jspecify.annotations.Nullable;

/** The one door through which joins, leaves and commands reach a world. Nothing else from outside changes it. */
final class Inputs {
    private final Rulebook rules;

    Inputs(Rulebook rules) {
        this.rules = rules;
    }

    /** Makes a player, who must {@link #join} next. */
    Player arrive(String identity, String data) {
        return rules.arrive(identity, data);
    }

    @Nullable
    String join(Player player) {
        return rules.join(player);
    }

    void leave(Player player) {
        rules.leave(player);
    }

    @Nullable
    String command(@Nullable Player player, Message command) {
        return rules.command(player, command);
    }
}
