/** A player's own program, which runs a room inside its render loop while others join over the network. */
@NullMarked
package dev.evenkeel.examples.host;

import org.jspecify.annotations.NullMarked;
