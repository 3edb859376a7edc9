package dev.evenkeel.examples.host;

import dev.evenkeel.client.Transport;
import dev.evenkeel.world.Connection;
import dev.evenkeel.world.Link;
import dev.evenkeel.world.Room;
import java.net.Socket;
import java.net.URI;
import java.util.Arrays;

/** Joins a client to a room in the same program, with no socket between them. */
record LocalTransport(Room room) implements Transport {
    @Override
    public Socket open(URI ignored, Listener client) {
        Connection connection = room.connect(new Link() {
            @Override
            public void send(byte[] bytes, int offset, int length) {
                client.onMessage(Arrays.copyOfRange(bytes, offset, offset + length));
            }

            @Override
            public void close() {
                client.onClose("The room has closed the link");
            }
        });
        return new Socket() {
            @Override
            public void send(byte[] message) {
                connection.receive(message);
            }

            @Override
            public void close() {
                connection.lost();
            }
        };
    }
}
