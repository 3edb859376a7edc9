/** What Evenkeel's modules share with each other. Not API. */
@NullMarked
package dev.evenkeel.core.internal;

import org.jspecify.annotations.NullMarked;
