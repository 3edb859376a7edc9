package dev.evenkeel.world;

import dev.evenkeel.core.internal.Period;
import dev.evenkeel.core.internal.Require;
import dev.evenkeel.protocol.Kind;
import dev.evenkeel.protocol.internal.Handles;
import dev.evenkeel.time.Burst;

/** A rule that pays each entity a steady rate in a few lumps a second. Remainders are carried, so totals are exact. */
public final class BurstRule extends ScheduledRule<BurstRule> {
    /** In the rate column: the rule's own rate. */
    private static final long USUAL = -1;

    private final long perSecond;
    private final Payout payout;
    private int rateColumn;

    /** Earned up to the tick in {@link #countedColumn} and not yet paid. The tick rate is one unit. */
    private int owedColumn;

    private int countedColumn;

    BurstRule(World world, Kind kind, String name, Burst burst, Payout payout) {
        super(world, kind, name, Period.of(burst.timesASecond(), world.tickRate()));
        this.payout = payout;
        perSecond = burst.rate();
    }

    /** Changes an entity's amount a second from now on. Ticks that have passed are still paid at the old rate. */
    public void setRate(long entity, long perSecond) {
        Require.between("perSecond", perSecond, 0, Burst.MAX_RATE);
        settle(entity);
        table.columns[rateColumn][Handles.slot(entity)] = perSecond;
    }

    /** An entity's amount a second. */
    public long rate(long entity) {
        long own = table.columns[rateColumn][slot(entity)];
        return own == USUAL ? perSecond : own;
    }

    @Override
    void addColumns() {
        super.addColumns();
        rateColumn = table.addColumn("rate " + statistics.name, USUAL);
        owedColumn = table.addColumn("owed " + statistics.name, 0);
        countedColumn = table.addColumn("counted " + statistics.name, 0);
    }

    @Override
    long start(long entity) {
        int slot = Handles.slot(entity);
        table.columns[rateColumn][slot] = USUAL;
        table.columns[owedColumn][slot] = 0;
        table.columns[countedColumn][slot] = world.tick();
        return super.start(entity);
    }

    @Override
    void settle(long entity) {
        int slot = Handles.slot(entity);
        if (!timetable().isAsleep(task(entity))) {
            table.columns[owedColumn][slot] += (world.tick() - table.columns[countedColumn][slot]) * rate(entity);
        }
        table.columns[countedColumn][slot] = world.tick();
    }

    @Override
    void takeTurn(long entity, int elapsedTicks) {
        settle(entity);
        long[] owed = table.columns[owedColumn];
        long amount = owed[Handles.slot(entity)] / world.tickRate();
        owed[Handles.slot(entity)] %= world.tickRate();
        if (amount > 0) {
            payout.pay(entity, amount);
        }
    }
}
