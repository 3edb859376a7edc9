/** Outpost, a mining game. Start with {@link dev.evenkeel.games.outpost.Outpost}. */
@NullMarked
package dev.evenkeel.games.outpost;

import org.jspecify.annotations.NullMarked;
