/** Joins a room and keeps a replica of what the server lets this client see. */
@NullMarked
package dev.evenkeel.client;

import org.jspecify.annotations.NullMarked;
