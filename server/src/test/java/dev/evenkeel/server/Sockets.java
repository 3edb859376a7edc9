package dev.evenkeel.server;

import dev.evenkeel.client.Client;
import java.util.function.BooleanSupplier;

/** Waits on real sockets. The test's own time-out ends a wait that would last for ever. */
final class Sockets {
    private Sockets() {}

    static void await(Client client, BooleanSupplier condition) throws InterruptedException {
        for (client.update(); !condition.getAsBoolean(); client.update()) {
            Thread.sleep(2);
        }
    }
}
