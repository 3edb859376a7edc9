package dev.evenkeel.app.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Turns a file into {@link Node}s, within limits on its size and its nesting. */
final class Yaml {
    static final int MAX_BYTES = 1 << 20;
    static final int MAX_DEPTH = 32;
    private static final LoadSettings SETTINGS =
            LoadSettings.builder().setSchema(new CoreSchema()).build();

    private Yaml() {}

    static Node read(String file, InputStream in) throws IOException {
        byte[] bytes = in.readNBytes(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw new BadInput(file + ": the file is larger than the limit of 1 MiB.");
        }
        try {
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            // Text pasted from a web page has no-break spaces, which look like spaces but are letters to YAML.
            return parse(file, text.replace('\u00a0', ' '));
        } catch (CharacterCodingException notText) {
            throw new BadInput(file + ": the file is not UTF-8 text. Save it as UTF-8.", notText);
        }
    }

    static Node parse(String file, String text) {
        try {
            checkDepth(file, text);
            return new Compose(SETTINGS)
                    .composeString(text)
                    .map(root -> new Node(file, "the file", root))
                    .orElseThrow(() -> new BadInput(file + ": the file is empty. It needs at least the key 'game'."));
        } catch (MarkedYamlEngineException syntax) {
            String context = syntax.getContextMark()
                    .map(start -> " (" + syntax.getContext() + " from line " + (start.getLine() + 1) + ")")
                    .orElse("");
            throw new BadInput(
                    where(file, syntax.getProblemMark()) + "not valid YAML: " + syntax.getProblem() + context, syntax);
        } catch (YamlEngineException unreadable) {
            throw new BadInput(file + ": not valid YAML: " + unreadable.getMessage(), unreadable);
        }
    }

    /** The start of a message, such as "pond.yaml:12: ". */
    static String where(String file, Optional<Mark> mark) {
        return file + mark.map(at -> ":" + (at.getLine() + 1)).orElse("") + ": ";
    }

    /** Composing recurses, so depth is checked first, on the flat stream of events. */
    private static void checkDepth(String file, String text) {
        int depth = 0;
        for (Event event : new Parse(SETTINGS).parseString(text)) {
            if (event instanceof CollectionEndEvent) {
                depth--;
            } else if (event instanceof CollectionStartEvent && ++depth > MAX_DEPTH) {
                throw new BadInput(where(file, event.getStartMark()) + "nested deeper than the limit of " + MAX_DEPTH
                        + " levels.");
            }
        }
    }
}
