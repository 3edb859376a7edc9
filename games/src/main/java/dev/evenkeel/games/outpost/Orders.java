package dev.evenkeel.games.outpost;

import dev.evenkeel.games.outpost.MatchSettings.Construction;
import dev.evenkeel.games.outpost.OutpostSettings.Place;
import dev.evenkeel.protocol.Message;
import dev.evenkeel.world.Refusal;
import dev.evenkeel.world.Rules;
import dev.evenkeel.world.Search;
import dev.evenkeel.world.World;

/**
 * Building and selling, for people and bots alike. A client can send anything, so each order is checked in full before
 * it changes the world. Orders run one at a time, so the second finds the minerals of the first already gone.
 */
final class Orders {
    private final World world;
    private final Pieces pieces;
    private final OutpostSettings settings;
    private final Construction construction;
    private final Fog fog;
    private final Buildings buildings;
    private final Mining mining;
    private final Turrets turrets;
    private final Search anyBuilding;
    private final Search anyAsteroid;

    Orders(
            World world,
            Pieces pieces,
            OutpostSettings settings,
            Construction construction,
            Fog fog,
            Buildings buildings,
            Mining mining,
            Turrets turrets) {
        this.world = world;
        this.pieces = pieces;
        this.settings = settings;
        this.construction = construction;
        this.fog = fog;
        this.buildings = buildings;
        this.mining = mining;
        this.turrets = turrets;
        anyBuilding = world.search(pieces.building);
        anyAsteroid = world.search(pieces.asteroid);
    }

    void install(Rules rules) {
        rules.onCommand(pieces.build, (player, order) -> build(player.entity(), order));
        rules.onCommand(pieces.sell, (player, order) -> sell(player.entity(), order));
    }

    void build(long team, Message order) {
        BuildingType type = order.get(pieces.buildType);
        double x = order.get(pieces.buildX);
        double y = order.get(pieces.buildY);
        int cost = construction.of(type).cost();

        checkPlaying(team);
        check(world.get(team, pieces.stock) >= cost, "A " + type + " costs " + cost + " minerals.");
        check(x >= 0 && x <= settings.width() && y >= 0 && y <= settings.height(), "That is off the map.");
        // Range comes first. All that the later checks look at is then in sight, so no refusal tells a secret.
        check(fog.nearestOwn(team, x, y, construction.range()) != 0, "That is too far from your buildings.");
        check(anyBuilding.around(x, y, construction.spacing()).nearest() == 0, "That is too close to a building.");
        check(anyAsteroid.around(x, y, construction.spacing()).nearest() == 0, "That is too close to an asteroid.");
        check(
                type != BuildingType.MINER
                        || anyAsteroid.around(x, y, settings.drill().range()).nearest() != 0,
                "A miner needs an asteroid in its range.");

        pay(team, cost);
        long building = buildings.raise(team, type, new Place(x, y));
        if (type == BuildingType.MINER) {
            mining.equip(building);
        } else {
            turrets.equip(building);
        }
    }

    void sell(long team, Message order) {
        long building = order.get(pieces.sold);

        checkPlaying(team);
        // A handle in a command can be any number. One reason for all, so that guessing handles finds nothing out.
        check(
                world.is(building, pieces.building) && world.get(building, pieces.builder) == team,
                "You can sell only your own buildings.");
        BuildingType type = world.get(building, pieces.type);
        check(type != BuildingType.BASE, "You cannot sell your base.");

        pay(team, -(long) (construction.of(type).cost() * construction.refund()));
        world.despawn(building);
    }

    /** Minerals move from one account to another, so that the books can be checked on any tick. */
    private void pay(long team, long amount) {
        world.add(team, pieces.stock, -amount);
        world.add(team, pieces.spent, amount);
    }

    private void checkPlaying(long team) {
        Phase phase = pieces.phase(world);
        check(phase != Phase.WAITING, "The match has not started yet.");
        check(phase != Phase.OVER, "The match is over.");
        check(world.get(team, pieces.alive), "Your base has fallen. You play again in the next match.");
    }

    private static void check(boolean holds, String reason) {
        if (!holds) {
            throw new Refusal(reason);
        }
    }
}
