/** Drives rooms on a few threads, and serves them over WebSocket beside a game's pages. */
@NullMarked
package dev.evenkeel.server;

import org.jspecify.annotations.NullMarked;
