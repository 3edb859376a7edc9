/** The columns that hold a world's entities, and the index over their positions. Not API. */
@NullMarked
package dev.evenkeel.world.internal.state;

import org.jspecify.annotations.NullMarked;
