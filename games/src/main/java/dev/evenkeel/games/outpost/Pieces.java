package dev.evenkeel.games.outpost;

import dev.evenkeel.protocol.EnumField;
import dev.evenkeel.protocol.Kind;
import dev.evenkeel.protocol.LongField;
import dev.evenkeel.protocol.RefField;
import dev.evenkeel.protocol.Schema;
import java.util.List;

/** What Outpost is made of. Clients get this schema when they join, and find kinds and fields by these names. */
final class Pieces {
    final Schema schema = new Schema();

    final Kind asteroid = schema.kind("asteroid").positioned();
    final LongField ore = asteroid.longInteger("minerals");

    /** A team's account. It has no position, so every client sees it. */
    final Kind base = schema.kind("base");

    final EnumField<String> baseTeam;
    final LongField stock = base.longInteger("minerals");

    final Kind miner = schema.kind("miner").positioned();
    final EnumField<String> minerTeam;
    final RefField target = miner.reference("target");
    final RefField home = miner.reference("home").serverOnly();

    Pieces(List<String> teams) {
        baseTeam = base.enumeration("team", teams);
        minerTeam = miner.enumeration("team", teams);
    }
}
