package dev.evenkeel.world.internal.frames;

import dev.evenkeel.world.Player;
import org.jspecify.annotations.Nullable;

/**
 * All that decides the body of a client's frames, given what it already holds. Clients on equal terms can share them.
 *
 * @param player null for a spectator, and for everyone in a game where all players may see the same
 * @param sendEvery how many of the room's sends make one of this client's
 */
public record Terms(
        @Nullable Player player, boolean omniscient, Region region, int byteBudget, int sendEvery, boolean audited) {}
