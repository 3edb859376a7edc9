/** Rooms over several servers. Start with {@link dev.evenkeel.cluster.Cluster}. */
@NullMarked
package dev.evenkeel.cluster;

import org.jspecify.annotations.NullMarked;
