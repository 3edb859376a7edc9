package dev.evenkeel.examples.host;

import dev.evenkeel.client.Client;
import dev.evenkeel.client.Status;
import dev.evenkeel.games.Figures;
import dev.evenkeel.games.outpost.Outpost;
import dev.evenkeel.games.outpost.OutpostSettings;
import dev.evenkeel.server.Server;
import dev.evenkeel.world.Room;
import java.io.IOException;

/** Hosts a match of Outpost and plays in it. The room ticks on the render thread, and the server only carries bytes. */
public final class PlayerHost implements AutoCloseable {
    final Room room;
    final Server server;

    /** The host plays through a client like anyone else, so it is checked and fogged like anyone else. */
    final Client me;

    PlayerHost(OutpostSettings settings, Server.Builder network) throws IOException {
        room = new Outpost(settings).room().name("home").build();
        server = network.pages(Figures.class, "dev/evenkeel/games/pages").start();
        server.share("outpost", room);
        me = Client.builder(server.address("home"))
                .transport(new LocalTransport(room))
                .build();
    }

    /** Hosts on loopback, or on the address in the first argument. A line of text stands in for the picture. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        Server.Builder network = Server.builder().bind(arguments.length > 0 ? arguments[0] : "127.0.0.1");
        try (PlayerHost host = new PlayerHost(OutpostSettings.skirmish(4), network)) {
            System.out.println("Others can join at " + host.server.address());
            for (long last = System.nanoTime(); host.me.status() != Status.CLOSED; Thread.sleep(16)) {
                long now = System.nanoTime();
                System.out.print("\r" + host.renderFrame(now - last));
                last = now;
            }
        }
    }

    String renderFrame(long frameNanos) {
        room.advance(frameNanos); // Runs the ticks and sends that are due, which in a fast loop is mostly none.
        me.update();
        return me.isReady() ? me.entities("raider").size() + " raiders in sight  " : "Joining";
    }

    @Override
    public void close() {
        me.close();
        room.close("The host has left");
        server.close();
    }
}
