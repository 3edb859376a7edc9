package dev.evenkeel.server;

import static java.util.Objects.requireNonNull;

import dev.evenkeel.protocol.internal.ToClient;
import dev.evenkeel.protocol.internal.ToServer.Hello;
import dev.evenkeel.protocol.internal.Tokens;
import dev.evenkeel.server.internal.Directory;
import dev.evenkeel.server.internal.Retry;
import dev.evenkeel.world.Admission;
import dev.evenkeel.world.Gate;
import dev.evenkeel.world.Refusal;
import java.net.InetAddress;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds the room for a client's hello. No room is made for a client until the hook has admitted it. Thread-safe. */
final class Reception {
    private static final Logger LOG = LoggerFactory.getLogger(Reception.class);
    private static final String NO_SEAT = "There is no such seat. Its grace period may have run out.";
    private static final String NO_ROOM = "There is no such room";

    private final Rooms rooms;
    private final Directory directory;
    private final Access.Hook hook;

    /** A room, and the gate that seats this one client in it. */
    record Placement(HostedRoom hosted, Gate gate) {}

    Reception(Rooms rooms, Directory directory, Access.Hook hook) {
        this.rooms = rooms;
        this.directory = directory;
        this.hook = hook;
    }

    /** If there is no place for the client here, the future fails with what {@link #farewell} turns into its answer. */
    CompletableFuture<Placement> place(Destination wanted, Hello hello, InetAddress address) {
        return CompletableFuture.completedFuture(hello.resumeToken())
                .thenCompose(token -> token.isEmpty()
                        ? find(wanted).thenCompose(existing -> admit(wanted, existing, hello, address))
                        : resume(wanted, token));
    }

    /** What to tell a client whose placement failed. A failure that is not meant for it is logged instead of told. */
    static ToClient.Close farewell(Throwable failure, Hello hello) {
        Throwable cause = failure instanceof CompletionException ? requireNonNull(failure.getCause()) : failure;
        if (cause instanceof Retry retry) {
            return new ToClient.Close(true, String.valueOf(retry.getMessage()), retry.address);
        } else if (cause instanceof Refusal refusal) {
            return new ToClient.Close(false, refusal.reason(), "");
        }
        LOG.error("A client could not be admitted", LogText.quote(cause, hello.ticket()));
        return new ToClient.Close(false, "The server failed to admit the client", "");
    }

    CompletableFuture<Directory.Place> create(String game, String room) {
        return Rooms.isName(room)
                ? directory.create(game, room)
                : CompletableFuture.failedFuture(new Refusal(Rooms.NAME_RULE));
    }

    private CompletionStage<Placement> admit(
            Destination wanted, Optional<HostedRoom> existing, Hello hello, InetAddress address) {
        if (existing.isEmpty() && wanted.game().isEmpty()) {
            throw new Refusal(NO_ROOM);
        }
        String game = existing.map(hosted -> hosted.game).orElse(wanted.game());
        boolean creates = existing.isEmpty() && !wanted.isAnyRoom();
        return hook.admit(new Applicant(game, wanted.room(), creates, hello.ticket(), hello.data(), address))
                .thenCompose(admission -> {
                    CompletionStage<Admission> admitted =
                            CompletableFuture.completedFuture(requireNonNull(admission, "admission"));
                    return existing.map(CompletableFuture::completedFuture)
                            .orElseGet(() -> (creates ? createOrJoin(wanted) : directory.joinOrCreate(game))
                                    .thenApply(place -> here(game, place)))
                            .thenApply(hosted -> new Placement(hosted, (ticket, data) -> admitted));
                });
    }

    /** Of two clients that name a new room at once, the second joins the room of the first. */
    private CompletableFuture<Directory.Place> createOrJoin(Destination wanted) {
        return create(wanted.game(), wanted.room())
                .exceptionallyCompose(failure -> directory
                        .find(wanted.room())
                        .thenCompose(rival -> rival.map(CompletableFuture::completedFuture)
                                .orElseGet(() -> CompletableFuture.failedFuture(failure))));
    }

    /** A client that asked for any room comes back to the same address, but its token names the room that it got. */
    private CompletableFuture<Placement> resume(Destination wanted, String token) {
        return find(wanted.isAnyRoom() ? new Destination(wanted.game(), Tokens.roomOf(token)) : wanted)
                .thenApply(found -> new Placement(
                        found.orElseThrow(() -> new Refusal(wanted.isAnyRoom() ? NO_SEAT : NO_ROOM)), Reception::shut));
    }

    private CompletableFuture<Optional<HostedRoom>> find(Destination wanted) {
        return Rooms.isName(wanted.room())
                ? directory.find(wanted.room()).thenApply(found -> found.map(place -> here(wanted.game(), place)))
                : CompletableFuture.completedFuture(Optional.empty());
    }

    /** The room at a place, if that is on this server. Otherwise the client is sent on. */
    private HostedRoom here(String game, Directory.Place place) {
        if (place.node() != null) {
            throw new Retry(
                    "The room is on another node",
                    new Destination(game, place.room()).on(place.node()).toString());
        }
        HostedRoom hosted = rooms.find(place.room());
        if (hosted == null) {
            throw new Retry("The room is closing");
        } else if (!game.isEmpty() && !game.equals(hosted.game)) {
            throw new Refusal("The room of that name belongs to another game");
        }
        return hosted;
    }

    private static CompletionStage<Admission> shut(String ticket, String data) {
        throw new Refusal(NO_SEAT);
    }
}
