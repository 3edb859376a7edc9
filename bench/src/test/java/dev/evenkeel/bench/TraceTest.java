package dev.evenkeel.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TraceTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "frame,id,x,y\n0,1,10,20\n0,2,30,40\n1,2,31,41\n1,3,0,65535\n",
                "\uFEFFFrame, ID, X, Y\r\n0, 1, 10, 20\r\n0,2,30,40\r\n\r\n1,2,31,41\r\n1,3,0,65535\r\n,,,\r\n",
                "\"frame\",\"id\",\"x\",\"y\"\n\"0\",1,10.0,20\n0,2,30,40\n1,2,31,41\n1,3,0,65535",
                "20,3,0,65535\n20,2,31,41\n10,2,30,40\n10,1,10,20\n"
            })
    void readsTheSameHoweverTheFileWasSaved(String text) throws IOException {
        Script script = Trace.read(Files.writeString(folder.resolve("walk.csv"), text));

        assertThat(script.length()).isEqualTo(1);
        assertThat(script.frames().get(0).spawns()).containsExactly(1, 10, 20, 2, 30, 40);
        assertThat(script.frames().get(1).despawns()).containsExactly(1);
        assertThat(script.frames().get(1).moves()).containsExactly(2, 31, 41);
        assertThat(script.frames().get(1).spawns()).containsExactly(3, 0, 65_535);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "1,1,65536,0 | :3: x must be a whole number from 0 to 65535, but was '65536'",
                "1,1,0,-1    | :3: y must be a whole number from 0 to 65535, but was '-1'",
                "1,1,2.5,0   | :3: x must be a whole number from 0 to 65535, but was '2.5'",
                "1;1;2;0     | :3: expected the 4 values frame,id,x,y between commas, but found 1",
                "id,frame,x,y| :3: the columns must be in the order frame,id,x,y",
                "0,1,5,5     | :3: id 1 appears twice in frame 0",
                "0,2,5,5     | : a trace needs at least 2 frames, but this has 1"
            })
    void namesTheLineAndTheCauseOfAMistake(String row, String message) throws IOException {
        Path file = Files.writeString(folder.resolve("walk.csv"), "frame,id,x,y\n0,1,0,0\n" + row);

        assertThatIllegalArgumentException().isThrownBy(() -> Trace.read(file)).withMessage(file + message);
    }

    @Test
    void refusesAFileThatIsNotText() throws IOException {
        Path file = Files.write(folder.resolve("walk.csv"), new byte[] {-1, -2, 0});

        assertThatIllegalArgumentException()
                .isThrownBy(() -> Trace.read(file))
                .withMessage(file + ": is not UTF-8 text");
    }
}
