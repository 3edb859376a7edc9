/** Batches packets, so that only the newest value of each thing is sent. */
@NullMarked
package dev.evenkeel.outbox;

import org.jspecify.annotations.NullMarked;
