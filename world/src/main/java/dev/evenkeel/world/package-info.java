/** A game's entities and rules, and the room that ticks them and keeps clients up to date. */
@NullMarked
package dev.evenkeel.world;

import org.jspecify.annotations.NullMarked;
