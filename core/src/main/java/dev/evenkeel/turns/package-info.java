/** Spreads recurring work over the ticks, so that no tick is the slow one. */
@NullMarked
package dev.evenkeel.turns;

import org.jspecify.annotations.NullMarked;
