package dev.evenkeel.bench;

/** How long to time, and whether the peers run beside Evenkeel. */
record Settings(Effort effort, boolean withPeers) {}
