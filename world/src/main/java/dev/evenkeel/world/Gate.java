package dev.evenkeel.world;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Decides who comes into a room through a transport of your own, and as whom. A server has a hook instead. */
@FunctionalInterface
public interface Gate {
    /** Lets everyone in as an anonymous player, with the join data that they sent. */
    Gate OPEN = (ticket, data) ->
            CompletableFuture.completedFuture(Admission.player("").data(data));

    /**
     * Called on the thread that received the client's first message, never during a tick. It should not block: finish
     * the stage later instead. To turn the client away, throw a {@link Refusal} or fail the stage with one. A client
     * that returns to its seat with a resume token does not pass the gate again.
     *
     * @param ticket the client's credentials, or empty
     * @param data the client's join data, such as a display name, or empty
     */
    CompletionStage<Admission> admit(String ticket, String data);
}
