package dev.evenkeel.world;

/** A game's rule threw. The message names the rule, the entity and the tick, and the cause is what was thrown. */
public final class RuleException extends RuntimeException {
    private final String rule;
    private final long entity;
    private final long tick;

    RuleException(String rule, long entity, String subject, long tick, RuntimeException cause) {
        super(
                "Rule '" + rule + "' failed" + (entity == 0 ? "" : " for " + subject) + " on tick " + tick + ": "
                        + cause,
                cause);
        this.rule = rule;
        this.entity = entity;
        this.tick = tick;
    }

    /** The name of the rule. */
    public String rule() {
        return rule;
    }

    /** The entity for which it ran, or 0. */
    public long entity() {
        return entity;
    }

    /** The tick on which it ran. */
    public long tick() {
        return tick;
    }
}
