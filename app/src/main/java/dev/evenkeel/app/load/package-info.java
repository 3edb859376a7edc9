/** A load test: many real clients on one thread, and what they measure. */
@NullMarked
package dev.evenkeel.app.load;

import org.jspecify.annotations.NullMarked;
