package dev.evenkeel.world;

import static java.util.Objects.requireNonNull;

/** Thrown to turn down a command, a join or a request. Its reason goes to the client, and nothing is logged. */
public final class Refusal extends RuntimeException {
    private final String reason;

    /** Makes one with a reason that is fit for a player to read. */
    public Refusal(String reason) {
        super(reason, null, false, false);
        this.reason = requireNonNull(reason, "reason");
    }

    /** The reason. */
    public String reason() {
        return reason;
    }
}
