/** The seam between a server and a cluster. Not API. */
@NullMarked
package dev.evenkeel.server.internal;

import org.jspecify.annotations.NullMarked;
