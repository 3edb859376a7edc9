package dev.evenkeel.server;

import java.net.InetAddress;

/** A client that asks to join, as an {@link Access.Hook} sees it. Any of its text may be a stranger's. Immutable. */
public final class Applicant {
    private final String game;
    private final String room;
    private final boolean createsRoom;
    private final String ticket;
    private final String data;
    private final InetAddress address;

    Applicant(String game, String room, boolean createsRoom, String ticket, String data, InetAddress address) {
        this.game = game;
        this.room = room;
        this.createsRoom = createsRoom;
        this.ticket = ticket;
        this.data = data;
        this.address = address;
    }

    /** The game that it wants to play. */
    public String game() {
        return game;
    }

    /** The name of the room that it wants, or empty if any room of the game will do. */
    public String room() {
        return room;
    }

    /** Whether it names a room that does not exist, and will be made if it is admitted. */
    public boolean createsRoom() {
        return createsRoom;
    }

    /** Its credentials, or empty. */
    public String ticket() {
        return ticket;
    }

    /** Its join data, such as a display name, or empty. */
    public String data() {
        return data;
    }

    /** Where it connects from. Behind a trusted proxy, this is the address that the proxy forwarded. */
    public InetAddress address() {
        return address;
    }

    /** Fit for a log: on one line, and without the ticket. */
    @Override
    public String toString() {
        return address.getHostAddress() + " for room " + LogText.quote(room) + " of game " + LogText.quote(game);
    }
}
