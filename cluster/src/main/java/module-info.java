/** Spreads rooms over several servers, on Valkey or Redis. */
@SuppressWarnings("requires-automatic") // Jedis has no module descriptor.
module dev.evenkeel.cluster {
    requires static org.jspecify;
    requires transitive dev.evenkeel.server;
    requires org.apache.commons.pool2;
    requires org.slf4j;
    requires redis.clients.jedis;
    requires tools.jackson.databind;

    exports dev.evenkeel.cluster;

    opens dev.evenkeel.cluster to
            tools.jackson.databind;
}
