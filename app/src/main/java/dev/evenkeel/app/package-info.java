/** The command line. */
@NullMarked
package dev.evenkeel.app;

import org.jspecify.annotations.NullMarked;
