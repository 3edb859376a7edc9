package dev.evenkeel.app.scenario;

import dev.evenkeel.world.World;
import java.util.function.LongConsumer;
import org.slf4j.LoggerFactory;

/** Hears of each birth in one room, and tells the user the first time that the population reaches its ceiling. */
final class CeilingWarning implements LongConsumer {
    private final String file;
    private final World world;
    private final int ceiling;
    private boolean told;

    CeilingWarning(String file, World world, int ceiling) {
        this.ceiling = ceiling;
        this.file = file;
        this.world = world;
    }

    @Override
    public void accept(long newborn) {
        if (!told && world.count(world.kind(newborn)) >= ceiling) {
            told = true;
            world.effect(room -> warn());
        }
    }

    private void warn() {
        LoggerFactory.getLogger("evenkeel")
                .warn(
                        "{}: on tick {} the population reached the ceiling of {} creatures, so births stop until some"
                                + " die. The factor 'population_limit' makes room by removing the oldest.",
                        file,
                        world.tick(),
                        ceiling);
    }
}
