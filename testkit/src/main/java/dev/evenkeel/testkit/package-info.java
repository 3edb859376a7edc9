/** Tests a game with real clients on simulated links, in simulated time and with no sockets. */
@NullMarked
package dev.evenkeel.testkit;

import org.jspecify.annotations.NullMarked;
