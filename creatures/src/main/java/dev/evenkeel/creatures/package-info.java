/**
 * Creatures that choose their targets every few ticks, and act on that choice on every tick. Start at {@link
 * dev.evenkeel.creatures.Creatures}.
 *
 * <p>Angles are degrees, 0 along +x and 90 along +y. A size is an area. A rate is per second, whatever the tick rate.
 */
@NullMarked
package dev.evenkeel.creatures;

import org.jspecify.annotations.NullMarked;
