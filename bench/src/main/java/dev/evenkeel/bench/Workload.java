package dev.evenkeel.bench;

import java.io.IOException;

/** One benchmark. It throws if a system's result is wrong. */
@FunctionalInterface
interface Workload {
    /** Adds each system's figures to the report, then the targets. */
    void run(Settings settings, Report report) throws IOException;
}
