/** What the games have in common. */
@NullMarked
package dev.evenkeel.games;

import org.jspecify.annotations.NullMarked;
