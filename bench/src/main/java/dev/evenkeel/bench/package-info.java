/** Benchmarks of Evenkeel beside real peers, on the same input. Nothing here is API. */
@NullMarked
package dev.evenkeel.bench;

import org.jspecify.annotations.NullMarked;
