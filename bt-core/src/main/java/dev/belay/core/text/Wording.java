package dev.belay.core.text;

import java.util.Collection;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The wording that errors share. */
public final class Wording {
  private static final int MAX_QUOTED = 120;
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]");

  private static final Pattern LOOKALIKE =
      Pattern.compile("([\\u2018-\\u201f])|([\\u00a0\\u2007\\u202f])|([\\u2010-\\u2015\\u2212])");

  private Wording() {}

  /** In quotation marks, and cut short if it is long. */
  public static String quote(String text) {
    return "\"" + shorten(text) + "\"";
  }

  /** Cuts long text short. */
  public static String shorten(String text) {
    return text.length() > MAX_QUOTED ? text.substring(0, MAX_QUOTED) + "..." : text;
  }

  /** Escapes line breaks and other control characters. */
  public static String oneLine(String text) {
    return CONTROL
        .matcher(text)
        .replaceAll(found -> String.format("\\\\u%04x", (int) found.group().charAt(0)));
  }

  /**
   * Advice on the first character that a word processor put in place of a plain one; else empty.
   */
  public static String lookalikeIn(CharSequence text) {
    Matcher found = LOOKALIKE.matcher(text);
    if (!found.find()) {
      return "";
    }
    String kind =
        found.group(1) != null ? "smart quote" : found.group(2) != null ? "no-break space" : "dash";
    return "replace the %s (U+%04X) with a plain one"
        .formatted(kind, (int) found.group().charAt(0));
  }

  /** The error's message. Its class name is included if the message alone is not enough. */
  public static String causeOf(Throwable error) {
    String message = error.getMessage();
    return message == null || error instanceof Error ? error.toString() : message;
  }

  /** {@code did you mean "x"?} for the nearest candidate, or {@code otherwise} if none is near. */
  public static String didYouMean(String given, Collection<String> candidates, String otherwise) {
    String nearest = nearest(given, candidates, Math.min(3, Math.max(1, given.length() / 3)));
    return nearest == null ? otherwise : didYouMean(nearest);
  }

  /** The question alone. */
  public static String didYouMean(String meant) {
    return "did you mean " + quote(meant) + "?";
  }

  /** The candidate within the fewest edits of {@code given}, ignoring case. */
  public static @Nullable String nearest(
      String given, Collection<String> candidates, int maxEdits) {
    String best = null;
    int bestEdits = maxEdits + 1;
    for (String candidate : candidates) {
      if (given.length() <= MAX_QUOTED
          && Math.abs(candidate.length() - given.length()) < bestEdits
          && !candidate.equals(given)) {
        int edits = edits(given.toLowerCase(Locale.ROOT), candidate.toLowerCase(Locale.ROOT));
        if (edits < bestEdits) {
          best = candidate;
          bestEdits = edits;
        }
      }
    }
    return best;
  }

  /** Insertions, deletions, replacements and swaps of neighbours. */
  private static int edits(String a, String b) {
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(replace, 1 + Math.min(cost[i - 1][j], cost[i][j - 1]));
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length()][b.length()];
  }
}
