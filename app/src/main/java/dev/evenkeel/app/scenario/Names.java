package dev.evenkeel.app.scenario;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.IntStream;

/** Helps a user from a wrong name to the right one. */
final class Names {
    private static final int LONGEST_QUOTE = 60;
    private static final int MOST_LISTED = 40;

    private Names() {}

    /** A sentence that says a name is not known, and which of the valid ones is nearest. */
    static String unknown(String sort, String name, Collection<String> valid) {
        String typed = shorten(name).toLowerCase(Locale.ROOT);
        String advice = valid.stream()
                .min(Comparator.comparingInt(candidate -> distance(typed, candidate.toLowerCase(Locale.ROOT))))
                .map(nearest -> " Did you mean " + quote(nearest) + "?")
                .orElse(" None is defined.");
        boolean listed = valid.size() > 1 && valid.size() <= MOST_LISTED;
        return "unknown " + sort + " " + quote(name) + "." + advice
                + (listed ? " The choices are: " + String.join(", ", valid) + "." : "");
    }

    /** The user's text, made fit for one line of a terminal. */
    static String quote(String text) {
        return "'" + shorten(text).replaceAll("\\p{Cc}", " ") + "'";
    }

    private static String shorten(String text) {
        return text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
    }

    /** The fewest letters to add, drop or change to get from one to the other. */
    private static int distance(String from, String to) {
        int[] row = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 0; i < from.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 0; j < to.length(); j++) {
                int change = diagonal + (from.charAt(i) == to.charAt(j) ? 0 : 1);
                diagonal = row[j + 1];
                row[j + 1] = Math.min(change, 1 + Math.min(row[j], diagonal));
            }
        }
        return row[to.length()];
    }
}
