/**
 * Takes the world to the wire. Not API.
 *
 * <p>A write marks its slot in the table. When a send is due, the {@code Replicator} has the {@code FrameBuilder} make
 * one frame for each {@code Feed} whose clients can take it. A {@code Section} for each kind compares what the feed's
 * {@code Sight} allows with the {@code Mirror} of what its clients hold, {@code Triage} trims that to the budget, and
 * each {@code Viewer} puts its own head on the shared body.
 */
@NullMarked
package dev.evenkeel.world.internal.frames;

import org.jspecify.annotations.NullMarked;
