/** A plain Netty server with packets of its own, which adopts a burst and the outbox and nothing else. */
@NullMarked
package dev.evenkeel.examples.relay;

import org.jspecify.annotations.NullMarked;
