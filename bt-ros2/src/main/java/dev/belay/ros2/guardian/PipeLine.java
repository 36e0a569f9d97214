package dev.belay.ros2.guardian;

import java.util.Optional;

/**
 * One line between a process and its guardian, in either direction.
 *
 * @param member the number of the context that it concerns
 */
record PipeLine(Verb verb, int member, String text) {
  /** Native libraries may print on the guardian's output too. */
  private static final String MARK = "belay-guardian: ";

  private static final String END = " .";

  enum Verb {
    /** Sent back as it is. */
    PING,
    /** A {@link Graph} to join. */
    JOIN,
    /** An action to look for. */
    PREPARE,
    /** A goal, as JSON. */
    WATCH,
    /** A goal's id. */
    UNWATCH,
    /** Renews the leases of all the member's goals. */
    RENEW,
    /** The member is gone, so its goals are to be cancelled. */
    LEAVE,
    /** An answer: the guardian is on the member's graph. */
    JOINED,
    /** An answer: why the guardian could not join the graph, or do what was asked. */
    FAILED,
    /** An answer: an action whose server it has found. */
    REACHES
  }

  static final PipeLine PING = new PipeLine(Verb.PING, 0, "");

  String line() {
    return MARK
        + verb
        + " "
        + member
        + " "
        + text.replace('\n', ' ').replace('\r', ' ')
        + END
        + "\n";
  }

  /** A line without its end was cut short by the writer's death, and means nothing. */
  static Optional<PipeLine> parse(String line) {
    int start = line.indexOf(MARK);
    if (start < 0 || !line.endsWith(END)) {
      return Optional.empty();
    }
    String[] words =
        line.substring(start + MARK.length(), line.length() - END.length()).split(" ", 3);
    return Optional.of(new PipeLine(Verb.valueOf(words[0]), Integer.parseInt(words[1]), words[2]));
  }
}
