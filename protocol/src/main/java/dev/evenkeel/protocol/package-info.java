/** Declares what a game is made of: kinds of entity, events and commands, and the fields of each. */
@NullMarked
package dev.evenkeel.protocol;

import org.jspecify.annotations.NullMarked;
