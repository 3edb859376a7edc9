package dev.evenkeel.games.outpost;

import java.util.Locale;

/** What a building is. Clients know each by its name in lower case. */
enum BuildingType {
    BASE,
    MINER,
    TURRET;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
