package dev.evenkeel.server;

import dev.evenkeel.server.internal.Directory;
import dev.evenkeel.world.Room;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Follows rooms as they come and go, and holds their latest figures. One thread at a time may use it. */
final class Watch implements AutoCloseable {
    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final Map<String, WatchedRoom> watched = new TreeMap<>();
    private final Supplier<Map<String, Room>> rooms;

    /** What the dashboard asks for: every room in brief, one in detail, and any cluster's nodes. */
    record Figures(List<WatchedRoom.Summary> rooms, WatchedRoom.@Nullable Detail room, List<Directory.Node> nodes) {}

    Watch(Supplier<Map<String, Room>> rooms) {
        this.rooms = rooms;
        new JvmMemoryMetrics().bindTo(registry);
        new JvmThreadMetrics().bindTo(registry);
        new ProcessorMetrics().bindTo(registry);
        new UptimeMetrics().bindTo(registry);
        Gauge.builder("evenkeel.rooms", watched::size).description("Open rooms").register(registry);
    }

    /** Takes in what the rooms have answered, and asks again. Call it once a second. */
    void poll() {
        Map<String, Room> open = new HashMap<>(rooms.get());
        open.values().removeIf(Room::isClosed);
        for (var entries = watched.entrySet().iterator(); entries.hasNext(); ) {
            Map.Entry<String, WatchedRoom> entry = entries.next();
            if (open.remove(entry.getKey(), entry.getValue().room)) {
                entry.getValue().poll();
            } else {
                entry.getValue().forget();
                entries.remove();
            }
        }
        open.forEach((name, room) -> watched.put(name, new WatchedRoom(name, room, registry)));
    }

    Figures figures(String name, List<Directory.Node> nodes) {
        WatchedRoom room = watched.get(name);
        return new Figures(
                watched.values().stream().map(WatchedRoom::summary).toList(),
                room == null ? null : room.detail(),
                nodes);
    }

    long stuckRooms() {
        return watched.values().stream().filter(WatchedRoom::isStuck).count();
    }

    /** All meters, in Prometheus's text format. */
    String scrape() {
        return registry.scrape();
    }

    @Override
    public void close() {
        registry.close();
    }
}
