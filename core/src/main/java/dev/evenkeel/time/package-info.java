/** Turns render frames of any length into steady ticks and exact bursts. */
@NullMarked
package dev.evenkeel.time;

import org.jspecify.annotations.NullMarked;
