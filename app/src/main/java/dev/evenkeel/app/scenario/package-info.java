/** Reads scenario files into the games' settings. */
@NullMarked
package dev.evenkeel.app.scenario;

import org.jspecify.annotations.NullMarked;
