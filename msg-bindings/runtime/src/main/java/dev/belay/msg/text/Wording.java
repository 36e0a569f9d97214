package dev.belay.msg.text;

import java.util.Collection;
import java.util.Locale;
import java.util.stream.IntStream;

/** Pieces of error messages. */
public final class Wording {
  private static final int LONGEST_QUOTE = 80;

  private Wording() {}

  /** In quotation marks, and cut short if it is long. */
  public static String quote(String text) {
    return '"' + shorten(text) + '"';
  }

  /** Cuts long text short. */
  public static String shorten(String text) {
    return text.length() <= LONGEST_QUOTE ? text : text.substring(0, LONGEST_QUOTE) + "...";
  }

  /** A clause that offers the candidate nearest to {@code typed}; empty if none is near. */
  public static String suggestion(String typed, Collection<String> candidates) {
    String wanted = fold(typed);
    String best = null;
    int limit = Math.min(3, 1 + wanted.length() / 4) + 1;
    for (String candidate : candidates) {
      String folded = fold(candidate);
      if (Math.abs(folded.length() - wanted.length()) < limit) {
        int distance = distance(wanted, folded);
        if (distance < limit && distance < wanted.length()) {
          best = candidate;
          limit = distance;
        }
      }
    }
    return best == null ? "" : "; did you mean \"" + best + "\"?";
  }

  private static String fold(String name) {
    return name.toLowerCase(Locale.ROOT).replace("_", "");
  }

  private static int distance(String a, String b) {
    int[] row = IntStream.rangeClosed(0, b.length()).toArray();
    for (int i = 0; i < a.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 1; j < row.length; j++) {
        int replace = diagonal + (a.charAt(i) == b.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replace, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[b.length()];
  }
}
