package dev.evenkeel.server;

import static java.util.Objects.requireNonNull;

import dev.evenkeel.protocol.internal.ToServer.Hello;
import dev.evenkeel.world.Admission;
import dev.evenkeel.world.Gate;
import dev.evenkeel.world.Link;
import dev.evenkeel.world.Refusal;
import java.net.InetAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds the room for a client's hello. No room is made for a client until the hook has admitted it. Thread-safe. */
final class Reception {
    private static final Logger LOG = LoggerFactory.getLogger(Reception.class);
    private static final String NO_SEAT = "There is no such seat. Its grace period may have run out.";

    private final Rooms rooms;
    private final Access.Hook hook;

    /** A room, and the gate that seats this one client in it. */
    record Placement(HostedRoom hosted, Gate gate) {}

    Reception(Rooms rooms, Access.Hook hook) {
        this.rooms = rooms;
        this.hook = hook;
    }

    /** The future fails with a {@link Refusal} if there is no place for the client. */
    CompletableFuture<Placement> place(Destination wanted, Hello hello, InetAddress address, Link link) {
        return CompletableFuture.completedFuture(hello.resumeToken())
                .thenCompose(token -> token.isEmpty()
                        ? admit(wanted, hello, address)
                        : resume(wanted, token, link).thenApply(hosted -> new Placement(hosted, Reception::shut)));
    }

    /** What to tell a client whose placement failed. A failure that is not a refusal is logged instead of told. */
    static String reasonFor(Throwable failure, Hello hello) {
        Throwable cause = failure instanceof CompletionException ? requireNonNull(failure.getCause()) : failure;
        if (cause instanceof Refusal refusal) {
            return refusal.reason();
        }
        LOG.error("A client could not be admitted", LogText.quote(cause, hello.ticket()));
        return "The server failed to admit the client";
    }

    private CompletionStage<Placement> admit(Destination wanted, Hello hello, InetAddress address) {
        HostedRoom existing = find(wanted);
        if (existing == null && wanted.game().isEmpty()) {
            throw new Refusal("There is no such room");
        }
        String game = existing == null ? wanted.game() : existing.listing.game();
        boolean creates = existing == null && !wanted.isAnyRoom();
        return hook.admit(new Applicant(game, wanted.room(), creates, hello.ticket(), hello.data(), address))
                .thenCompose(admission -> {
                    CompletionStage<Admission> admitted =
                            CompletableFuture.completedFuture(requireNonNull(admission, "admission"));
                    CompletableFuture<HostedRoom> room = existing != null
                            ? CompletableFuture.completedFuture(existing)
                            : creates ? create(wanted) : rooms.joinOrCreate(game);
                    return room.thenApply(hosted -> new Placement(hosted, (ticket, data) -> admitted));
                });
    }

    /** Of two clients that name a new room at once, the second joins the room of the first. */
    private CompletableFuture<HostedRoom> create(Destination wanted) {
        return rooms.create(wanted.game(), wanted.room()).exceptionallyCompose(failure -> {
            HostedRoom rival = find(wanted);
            return rival == null ? CompletableFuture.failedFuture(failure) : CompletableFuture.completedFuture(rival);
        });
    }

    private CompletableFuture<HostedRoom> resume(Destination wanted, String token, Link link) {
        if (!wanted.isAnyRoom()) {
            HostedRoom named = find(wanted);
            if (named == null) {
                throw new Refusal("There is no such room");
            }
            return CompletableFuture.completedFuture(named);
        }
        CompletableFuture<HostedRoom> holder = new CompletableFuture<>();
        CompletableFuture<?>[] answers = rooms.all().stream()
                .filter(hosted -> hosted.listing.game().equals(wanted.game()))
                .map(hosted ->
                        hosted.room.connect(link).canResume(token).thenApply(can -> can && holder.complete(hosted)))
                .toArray(CompletableFuture<?>[]::new);
        CompletableFuture<?> unused =
                CompletableFuture.allOf(answers).thenRun(() -> holder.completeExceptionally(new Refusal(NO_SEAT)));
        return holder;
    }

    private @Nullable HostedRoom find(Destination wanted) {
        HostedRoom hosted = rooms.find(wanted.room());
        if (hosted != null && !wanted.game().isEmpty() && !wanted.game().equals(hosted.listing.game())) {
            throw new Refusal("The room of that name belongs to another game");
        }
        return hosted;
    }

    private static CompletionStage<Admission> shut(String ticket, String data) {
        throw new Refusal(NO_SEAT);
    }
}
