/** The wire format, as {@code docs/protocol.md} describes it. Not API. */
@NullMarked
package dev.evenkeel.protocol.internal;

import org.jspecify.annotations.NullMarked;
