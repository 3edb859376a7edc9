package dev.evenkeel.app;

import dev.evenkeel.app.scenario.BadInput;
import dev.evenkeel.world.Recorder;
import dev.evenkeel.world.Room;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A recording of one room in a file, with the text of its scenario. No tick waits for the disk. */
final class RecordingFile implements AutoCloseable {
    /** The hash period that suits the room: every tick, or once a second if it starts with many entities. */
    static final int FITTED = 0;

    private static final int MANY_ENTITIES = 2000;
    private static final Logger LOG = LoggerFactory.getLogger(RecordingFile.class);

    private final Path file;
    private final String scenario;
    private final Spool spool;
    private final AtomicBoolean started = new AtomicBoolean();

    /** Creates the file. It refuses to replace one that holds anything, which may be the record of a crash. */
    RecordingFile(Path file, Path scenarioFile) {
        this.file = file;
        if (!Files.isRegularFile(scenarioFile)) {
            throw new BadInput(scenarioFile + ": to be recorded, a scenario must be an ordinary file.");
        }
        try {
            scenario = Files.readString(scenarioFile);
            if (Files.isRegularFile(file) && Files.size(file) > 0) {
                throw new BadInput(file + ": the file exists already. Remove it, or give --record another name.");
            }
            spool = new Spool(
                    new FileOutputStream(file.toFile()),
                    failure -> LOG.error("The recording in {} has stopped: {}", file, failure.getMessage()));
        } catch (IOException refused) {
            throw cannotWrite(refused);
        }
    }

    /** Makes the first room that these options open record itself, with a hash every so many ticks. */
    Room.Builder record(Room.Builder options, int hashPeriod) {
        return options.onOpen(room -> {
            if (!started.getAndSet(true)) {
                start(room, hashPeriod == FITTED ? fittedPeriod(room) : hashPeriod);
            }
        });
    }

    /** Waits for the disk. Close the room first, or the recording reads as cut short. Any thread may call it. */
    @Override
    public void close() {
        try {
            spool.close();
        } catch (IOException failure) {
            throw cannotWrite(failure);
        }
    }

    private void start(Room room, int hashPeriod) {
        try {
            Recorder.builder(spool).note(scenario).hashEvery(hashPeriod).start(room);
        } catch (IOException failure) {
            throw cannotWrite(failure);
        }
    }

    private static int fittedPeriod(Room room) {
        return room.statistics().entities() > MANY_ENTITIES ? room.world().tickRate() : 1;
    }

    private BadInput cannotWrite(IOException cause) {
        return new BadInput(file + ": cannot write the recording: " + cause.getMessage(), cause);
    }
}
