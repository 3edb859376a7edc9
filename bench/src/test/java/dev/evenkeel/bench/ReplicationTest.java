package dev.evenkeel.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assumptions.assumeThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplicationTest {
    @TempDir
    Path folder;

    @Test
    void aReplayWithoutClientsSendsWhatTheRealClientsGot() throws IOException {
        for (Script script : List.of(
                Scripts.mining(20),
                Scripts.swarm(500, 3, 0, 20),
                Scripts.swarm(500, 3, 256, 20),
                Scripts.idle(500, 20),
                Scripts.jitter(50, 20),
                comingsAndGoings())) {
            Pass pass = Rehearsal.record(script).prepare();

            assertThatIllegalStateException().isThrownBy(pass::check).withMessageContaining("to real clients");
            assertThat(pass.run()).isEqualTo(script.length() - script.leadIn());
            pass.check();
        }
    }

    @Test
    void bytesAreCountedForAllClients() {
        long one = Rehearsal.record(Scripts.swarm(100, 1, 0, 20)).bytes();

        assertThat(Rehearsal.record(Scripts.swarm(100, 3, 0, 20)).bytes())
                .isPositive()
                .isEqualTo(3 * one);
    }

    @Test
    void kryoSendsAnObjectForEachChange() {
        // A byte for the class, one for the id, and two for each axis.
        assertThat(KryoPeer.rehearse(Scripts.jitter(50, 20))).isEqualTo(50 * 20 * 6);
    }

    @Test
    void colyseusSendsEachChangedFieldOnceAFrame() throws IOException {
        assertThat(colyseusBytes(Scripts.mining(20))).isEqualTo(20 * 1_540);
    }

    @Test
    void colyseusFollowsViewsAndDepartures() throws IOException {
        assertThat(colyseusBytes(Scripts.swarm(500, 3, 256, 20))).isEqualTo(2_317);
        assertThat(colyseusBytes(comingsAndGoings())).isEqualTo(24);
    }

    private static long colyseusBytes(Script script) throws IOException {
        assumeThat(Path.of("../node_modules/@colyseus/schema"))
                .as("npm ci has run")
                .exists();
        return ColyseusPeer.run(new Effort(0, 0, 0), script).bytes();
    }

    private Script comingsAndGoings() throws IOException {
        return Trace.read(
                Files.writeString(folder.resolve("walk.csv"), "0,1,5,5\n0,2,9,9\n1,2,9,8\n2,1,0,65535\n2,2,9,8\n"));
    }
}
