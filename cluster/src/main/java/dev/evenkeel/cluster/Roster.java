package dev.evenkeel.cluster;

import dev.evenkeel.server.internal.Directory;
import dev.evenkeel.server.internal.Listing;
import java.net.URI;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * All nodes and rooms, as {@code beat.lua} gave them. Times are milliseconds on the store's clock.
 *
 * @param settled false just after an outage, while nodes may still claim rooms that it does not show
 * @param answer the room that the request got
 * @param refusal why the request got none
 * @param surplus a room that this node should pass on, or empty
 */
record Roster(
        long now,
        boolean settled,
        Map<String, Node> nodes,
        Map<String, Room> rooms,
        String answer,
        String refusal,
        String surplus) {
    static final Roster EMPTY = new Roster(0, false, Map.of(), Map.of(), "", "", "");

    /** A client that is sent to a machine that has gone silent waits a long time to find that out. */
    private static final long DOUBT_MILLIS = 1500;

    record Node(URI address, long beatAt, long leaseMillis) {}

    /** Its fence rises each time that it changes hands. */
    record Room(
            String game,
            boolean onDemand,
            long madeAt,
            String node,
            long fence,
            long tick,
            int players,
            int seats,
            boolean closed) {}

    /** The address of a room's node, if that has been heard from lately. */
    Optional<URI> addressOf(String room) {
        return Optional.ofNullable(rooms.get(room))
                .map(row -> nodes.get(row.node))
                .filter(node -> isUp(node) && now - node.beatAt < DOUBT_MILLIS)
                .map(Node::address);
    }

    /** The open rooms of some of the nodes that are up, oldest first. */
    List<Listing> listings(Predicate<String> onNode) {
        return rooms.entrySet().stream()
                .filter(room -> !room.getValue().closed
                        && isUp(nodes.get(room.getValue().node))
                        && onNode.test(room.getValue().node))
                .sorted(Map.Entry.<String, Room>comparingByValue(Comparator.comparingLong(Room::madeAt))
                        .thenComparing(Map.Entry::getKey))
                .map(room ->
                        new Listing(room.getKey(), room.getValue().game, room.getValue().tick, room.getValue().players))
                .toList();
    }

    List<Directory.Node> describe(String self) {
        return nodes.entrySet().stream()
                .map(node -> new Directory.Node(
                        node.getValue().address,
                        node.getKey().equals(self),
                        isUp(node.getValue()),
                        listings(node.getKey()::equals)))
                .sorted(Comparator.comparing(Directory.Node::address))
                .toList();
    }

    private boolean isUp(@Nullable Node node) {
        return node != null && now < node.beatAt + node.leaseMillis;
    }
}
