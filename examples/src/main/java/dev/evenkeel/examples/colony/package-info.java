/** A libGDX game with entity classes of its own, which adopts the fixed step and the scheduler and nothing else. */
@NullMarked
package dev.evenkeel.examples.colony;

import org.jspecify.annotations.NullMarked;
