package dev.evenkeel.bench;

import dev.evenkeel.bench.Script.Frame;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads recorded motion: a UTF-8 file of {@code frame,id,x,y} rows, in any order and with or without that header. The
 * frames that appear are replayed in order of number, and an id that is absent from one has left.
 */
final class Trace {
    private static final List<String> COLUMNS = List.of("frame", "id", "x", "y");
    private static final int MAX_MEBIBYTES = 64;
    private static final Pattern QUOTED = Pattern.compile("\"(.*)\"");
    private static final Pattern WHOLE_NUMBER = Pattern.compile("0*([0-9]{1,5})(?:\\.0+)?");

    private record Row(int id, int x, int y) {}

    private final TreeMap<Integer, Map<Integer, Row>> rowsByFrame = new TreeMap<>();

    private Trace() {}

    /** Throws an {@link IllegalArgumentException} that names the file, the line and the cause, if it is no trace. */
    static Script read(Path file) {
        Trace trace = new Trace();
        Iterator<String> lines = text(file).replaceFirst("^\uFEFF", "").lines().iterator();
        for (int line = 1; lines.hasNext(); line++) {
            try {
                trace.add(
                        Stream.of(lines.next().split(",", -1)).map(Trace::bare).toList());
            } catch (IllegalArgumentException bad) {
                throw new IllegalArgumentException(file + ":" + line + ": " + bad.getMessage(), bad);
            }
        }
        if (trace.rowsByFrame.size() < 2) {
            throw new IllegalArgumentException(
                    file + ": a trace needs at least 2 frames, but this has " + trace.rowsByFrame.size());
        }
        return trace.toScript();
    }

    private static String text(Path file) {
        try {
            if (!Files.isRegularFile(file)) {
                throw new IllegalArgumentException(
                        file + (Files.exists(file) ? ": is not a plain file" : ": no such file"));
            }
            if (Files.size(file) > MAX_MEBIBYTES << 20) {
                throw new IllegalArgumentException(file + ": a trace may have at most " + MAX_MEBIBYTES + " MiB");
            }
            return Files.readString(file);
        } catch (CharacterCodingException notText) {
            throw new IllegalArgumentException(file + ": is not UTF-8 text", notText);
        } catch (IOException unreadable) {
            throw new IllegalArgumentException(file + ": cannot be read: " + unreadable, unreadable);
        }
    }

    private static String bare(String cell) {
        Matcher quoted = QUOTED.matcher(cell.strip());
        return (quoted.matches() ? quoted.group(1) : cell).strip().toLowerCase(Locale.ROOT);
    }

    private void add(List<String> cells) {
        if (cells.stream().allMatch(String::isEmpty) || cells.equals(COLUMNS)) {
            return;
        }
        if (cells.size() != COLUMNS.size()) {
            throw new IllegalArgumentException(
                    "expected the 4 values frame,id,x,y between commas, but found " + cells.size());
        }
        if (cells.containsAll(COLUMNS)) {
            throw new IllegalArgumentException("the columns must be in the order frame,id,x,y");
        }
        int frame = number(cells, 0);
        Row row = new Row(number(cells, 1), number(cells, 2), number(cells, 3));
        if (rowsByFrame.computeIfAbsent(frame, unused -> new TreeMap<>()).put(row.id, row) != null) {
            throw new IllegalArgumentException("id " + row.id + " appears twice in frame " + frame);
        }
    }

    private static int number(List<String> cells, int column) {
        Matcher whole = WHOLE_NUMBER.matcher(cells.get(column));
        if (!whole.matches() || Integer.parseInt(whole.group(1)) > Script.MAX_POSITION) {
            throw new IllegalArgumentException(String.format(
                    "%s must be a whole number from 0 to 65535, but was '%.40s'",
                    COLUMNS.get(column), cells.get(column).replaceAll("\\p{Cc}", "?")));
        }
        return Integer.parseInt(whole.group(1));
    }

    private Script toScript() {
        List<Frame> frames = new ArrayList<>();
        Map<Integer, Row> before = Map.of();
        int ids = 0;
        for (Map<Integer, Row> now : rowsByFrame.values()) {
            frames.add(change(before, now));
            ids = Math.max(ids, Collections.max(now.keySet()) + 1);
            before = now;
        }
        return new Script(1, 0, ids, 0, 0, frames);
    }

    private static Frame change(Map<Integer, Row> before, Map<Integer, Row> now) {
        return new Frame(
                before.values().stream()
                        .mapToInt(Row::id)
                        .filter(id -> !now.containsKey(id))
                        .toArray(),
                flatten(now.values().stream().filter(row -> !before.containsKey(row.id))),
                flatten(now.values().stream().filter(row -> before.containsKey(row.id))),
                Frame.NONE,
                Frame.NONE);
    }

    private static int[] flatten(Stream<Row> rows) {
        return rows.flatMapToInt(row -> IntStream.of(row.id, row.x, row.y)).toArray();
    }
}
