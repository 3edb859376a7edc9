package dev.evenkeel.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class SpoolTest {
    @Test
    void aStalledDiskHoldsUpNoWriteAndLosesNothingThatWasTaken() throws IOException {
        Semaphore disk = new Semaphore(0);
        AtomicLong stored = new AtomicLong();
        List<IOException> failures = new ArrayList<>();
        Spool spool = new Spool(
                new ByteArrayOutputStream() {
                    @Override
                    public synchronized void write(byte[] bytes, int offset, int length) {
                        disk.acquireUninterruptibly();
                        disk.release();
                        stored.addAndGet(length);
                    }
                },
                failures::add);
        byte[] piece = new byte[1 << 20];
        AtomicLong taken = new AtomicLong();

        assertThatThrownBy(() -> {
                    while (taken.get() < 200L * piece.length) {
                        spool.write(piece);
                        taken.addAndGet(piece.length);
                    }
                })
                .hasMessageContaining("64 MiB behind");
        disk.release();

        assertThatThrownBy(spool::close).hasMessageContaining("64 MiB behind");
        assertThat(stored).hasValue(taken.get());
        assertThat(failures).hasSize(1);
    }
}
