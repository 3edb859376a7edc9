package dev.evenkeel.world;

import static java.util.Objects.requireNonNull;

import dev.evenkeel.protocol.Message;
import dev.evenkeel.protocol.ProtocolException;
import dev.evenkeel.protocol.internal.SchemaCodec;
import dev.evenkeel.protocol.internal.ToClient;
import dev.evenkeel.protocol.internal.ToServer;
import dev.evenkeel.protocol.internal.Tokens;
import dev.evenkeel.world.internal.frames.Region;
import dev.evenkeel.world.internal.frames.Viewer;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Who is in a room: seats clients, hands their messages on, and lets seats go. On the room's thread. */
final class Seats {
    /** A client may be this many commands ahead of the frames that it takes. Ours stay far below. */
    private static final int MAX_UNREPORTED_COMMANDS = 1024;

    final Map<String, Seat> byToken = new LinkedHashMap<>();
    final int maxPlayers;

    private final Map<Player, Seat> byPlayer = new HashMap<>();
    private final List<Connection> connected = new ArrayList<>();
    private final Room room;
    private final byte[] schema;
    private final long graceNanos;
    private final long timeoutNanos;

    Seats(Room room, Room.Builder options) {
        this.room = room;
        schema = SchemaCodec.encode(options.schema);
        maxPlayers = options.maxPlayers;
        graceNanos = options.gracePeriod.toNanos();
        timeoutNanos = options.acknowledgementTimeout.toNanos();
    }

    @Nullable
    Seat of(Player player) {
        return byPlayer.get(player);
    }

    void admit(Connection connection, ToServer.Hello hello, Admission admission) {
        if (connection.closed) {
            return;
        }
        try {
            attach(seatFor(admission), connection, hello);
        } catch (Refusal refusal) {
            expel(connection, refusal.reason());
        }
    }

    void resume(Connection connection, ToServer.Hello hello) {
        Seat seat = byToken.get(hello.resumeToken());
        if (seat == null) {
            expel(connection, "There is no such seat. Its grace period may have run out.");
        } else {
            attach(seat, connection, hello);
        }
    }

    /** Takes a {@link ToServer} message, or a command that has been checked. */
    void handle(Connection connection, Object message) {
        Seat seat = connection.seat;
        try {
            if (seat == null) {
                throw new ProtocolException("A client must wait for its welcome");
            } else if (message instanceof Message command) {
                command(seat, command);
            } else if (message instanceof ToServer.Camera camera) {
                seat.camera = new Region(0, camera.x(), camera.y(), camera.radius());
                seat.updateTerms();
            } else if (message instanceof ToServer.Request request) {
                seat.viewer.send(answer(request).encode());
            } else {
                expel(connection, "The client left");
            }
        } catch (ProtocolException broken) {
            expel(connection, String.valueOf(broken.getMessage()));
        }
    }

    void takeAcknowledgements() {
        for (int i = connected.size() - 1; i >= 0; i--) {
            Connection connection = connected.get(i);
            try {
                requireNonNull(connection.seat).viewer.acknowledge(connection.takeAcknowledgements(), room.now);
            } catch (ProtocolException broken) {
                expel(connection, String.valueOf(broken.getMessage()));
            }
        }
    }

    /** Parts a connection from its seat, which waits for the client to come back. */
    void detach(Connection connection) {
        Seat seat = connection.seat;
        connection.closed = true;
        connection.seat = null;
        if (seat != null) {
            connected.remove(connection);
            seat.connection = null;
            seat.detachedAt = room.now;
            seat.viewer.detach();
        }
    }

    void expel(Connection connection, String reason) {
        if (connection.seat != null) {
            free(connection.seat, reason);
        }
        connection.close(new ToClient.Close(false, reason, ""));
    }

    void free(Seat seat, String reason) {
        disconnect(seat, new ToClient.Close(false, reason, ""));
        Player player = seat.player();
        if (remove(seat) && player != null) {
            room.inputs.leave(player);
        }
    }

    void disconnect(Seat seat, ToClient.Close farewell) {
        Connection connection = seat.connection;
        if (connection != null) {
            connection.close(farewell);
            detach(connection);
        }
    }

    /** Disconnects clients that have stopped answering, and frees the seats of those that have not come back. */
    void expire() {
        for (Seat seat : new ArrayList<>(byToken.values())) {
            if (!seat.isConnected() && room.now - seat.detachedAt >= graceNanos) {
                free(seat, "");
            } else if (seat.viewer.unansweredNanos(room.now) > timeoutNanos) {
                disconnect(
                        seat,
                        new ToClient.Close(
                                true, "The client has not answered for " + timeoutNanos / 1_000_000 + " ms", ""));
            }
        }
    }

    /** Players' seats only: a spectator has nothing to lose. */
    void write(DataOutput out) throws IOException {
        out.writeInt(byPlayer.size());
        for (Seat seat : byToken.values()) {
            Player player = seat.player();
            if (player != null) {
                out.writeInt(player.id());
                out.writeUTF(seat.token);
                out.writeInt(seat.admission.byteBudget);
                out.writeInt(seat.admission.sendRate);
                out.writeLong(seat.viewer.commands);
                out.writeLong(seat.viewer.eventsEmitted());
            }
        }
    }

    void read(DataInput in) throws IOException {
        for (int left = in.readInt(); left > 0; left--) {
            Player player = requireNonNull(room.world().players.get(in.readInt()));
            String token = in.readUTF();
            Admission admission = Admission.player(player.identity());
            admission.byteBudget = in.readInt();
            admission.sendRate = in.readInt();
            Viewer viewer = add(token, admission, player).viewer;
            viewer.commands = in.readLong();
            viewer.events = in.readLong();
        }
    }

    private Seat seatFor(Admission admission) {
        String identity = admission.identity;
        if (identity == null) {
            return add(Tokens.issue(room.name()), admission, null);
        }
        for (Player player : room.world().players()) {
            if (!identity.isEmpty() && identity.equals(player.identity())) {
                return requireNonNull(of(player));
            }
        }
        if (byPlayer.size() >= maxPlayers) {
            throw new Refusal("The room is full: it has " + maxPlayers + " seats");
        }
        Player player = room.inputs.arrive(identity, admission.data);
        // The seat comes before the join hooks, so that they can send this player events.
        Seat seat = add(Tokens.issue(room.name()), admission, player);
        String refusal = room.inputs.join(player);
        if (refusal != null) {
            remove(seat);
            throw new Refusal(refusal);
        }
        return seat;
    }

    private Seat add(String token, Admission admission, @Nullable Player player) {
        Seat seat = new Seat(room, token, admission, player);
        byToken.put(token, seat);
        if (player != null) {
            byPlayer.put(player, seat);
        }
        return seat;
    }

    private boolean remove(Seat seat) {
        if (byToken.remove(seat.token) == null) {
            return false;
        }
        room.replicator.remove(seat.viewer);
        Player player = seat.player();
        if (player != null) {
            byPlayer.remove(player);
            player.onViewChange = () -> {};
        }
        return true;
    }

    private void attach(Seat seat, Connection connection, ToServer.Hello hello) {
        if (room.isClosed()) {
            connection.close(room.farewell());
            return;
        }
        disconnect(seat, new ToClient.Close(false, "The seat was taken over from another connection", ""));
        seat.connection = connection;
        connection.seat = seat;
        connected.add(connection);
        seat.audited = hello.audited();
        seat.updateTerms();
        long tick = room.world().tick();
        Viewer viewer = seat.viewer;
        Player player = seat.player();
        room.replicator.attach(viewer, connection.link, tick, room.now);
        viewer.send(new ToClient.Welcome(
                        room.world().tickRate(),
                        room.sendRate(),
                        tick,
                        player == null ? 0 : player.id(),
                        seat.admission.omniscient,
                        seat.token,
                        viewer.commands,
                        viewer.events,
                        schema)
                .encode());
    }

    private void command(Seat seat, Message command) {
        if (seat.viewer.unreportedCommands() >= MAX_UNREPORTED_COMMANDS) {
            throw new ProtocolException("More than " + MAX_UNREPORTED_COMMANDS + " commands came between two frames");
        }
        Player player = seat.player();
        String refusal = player == null ? "A spectator cannot give commands" : room.inputs.command(player, command);
        seat.viewer.applied(room.world().tick() + 1, refusal);
    }

    private ToClient.Reply answer(ToServer.Request request) {
        Rulebook rules = room.world().rules;
        BiFunction<Room, String, String> handler = rules.requests.get(request.name());
        if (handler == null) {
            return new ToClient.Reply(false, "This room answers no such request");
        }
        StringBuilder answer = new StringBuilder();
        String refusal =
                rules.attempt("request " + request.name(), () -> answer.append(handler.apply(room, request.body())));
        return new ToClient.Reply(refusal == null, refusal == null ? answer.toString() : refusal);
    }
}
