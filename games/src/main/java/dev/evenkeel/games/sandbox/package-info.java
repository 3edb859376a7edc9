/** The creature sandbox: species that chase, flee, eat and spawn one another on a map. */
@NullMarked
package dev.evenkeel.games.sandbox;

import org.jspecify.annotations.NullMarked;
