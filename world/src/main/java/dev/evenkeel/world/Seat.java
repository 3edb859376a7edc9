package dev.evenkeel.world;

import dev.evenkeel.world.internal.frames.Region;
import dev.evenkeel.world.internal.frames.Terms;
import dev.evenkeel.world.internal.frames.Viewer;
import org.jspecify.annotations.Nullable;

/** A client's place in a room, which outlasts its connection by the grace period. Use it on the room's thread. */
public final class Seat {
    final String token;
    final Admission admission;
    final Viewer viewer;

    @Nullable
    Connection connection;

    Region camera = new Region(0, 0, 0, 0);
    boolean audited;
    long detachedAt;

    private final Room room;
    private final @Nullable Player player;

    Seat(Room room, String token, Admission admission, @Nullable Player player) {
        this.room = room;
        this.token = token;
        this.admission = admission;
        this.player = player;
        detachedAt = room.now;
        viewer = room.replicator.add(terms(room, admission, player, camera, false));
        if (player != null) {
            player.onViewChange = this::updateTerms;
        }
    }

    /** The player, or null for a spectator. */
    public @Nullable Player player() {
        return player;
    }

    /** Whether a client is connected to it at the moment. */
    public boolean isConnected() {
        return connection != null;
    }

    /** The link's round trip when nothing is queued on it, in nanoseconds, to about a tick. */
    public long roundTripNanos() {
        return viewer.roundTripNanos();
    }

    /** About how old state is when this client has it, in nanoseconds, going by its acknowledgements. */
    public long ageNanos() {
        return viewer.ageNanos(room.now);
    }

    /** Changes this client's {@linkplain Admission#byteBudget byte budget}. */
    public void setByteBudget(int bytes) {
        admission.byteBudget(bytes);
        updateTerms();
    }

    /** Changes this client's {@linkplain Admission#sendRate send rate}. */
    public void setSendRate(int framesASecond) {
        admission.sendRate(framesASecond);
        updateTerms();
    }

    /** Frees the seat before the next tick, and tells its client why and not to come back. */
    public void kick(String reason) {
        room.post(() -> room.seats.free(this, reason), () -> {});
    }

    void updateTerms() {
        room.replicator.setTerms(viewer, terms(room, admission, player, camera, audited));
    }

    private static Terms terms(
            Room room, Admission admission, @Nullable Player player, Region camera, boolean audited) {
        View view = player == null ? room.world().rules.defaultView : player.view;
        Region region = view.followsCamera
                ? new Region(0, camera.x(), camera.y(), Math.min(camera.radius(), view.region.radius()))
                : view.region;
        return new Terms(
                room.tellsPlayersApart ? player : null,
                admission.omniscient,
                admission.omniscient ? Region.EVERYWHERE : region,
                admission.byteBudget == 0 ? room.byteBudget : admission.byteBudget,
                admission.sendRate == 0 ? 1 : (room.sendRate() - 1) / admission.sendRate + 1,
                audited);
    }
}
