package dev.belay.core;

import dev.belay.core.text.Wording;

/**
 * The node that made a tree fail, and why. Each text is made one line, of at most 500 characters.
 *
 * @param code what the node gave {@link NodeConfig#explainFailure}, which for a node that uses ROS
 *     is the name of its {@code FailureReason}; else empty
 * @param reason in words
 */
public record TreeFailure(Node node, String code, String reason) {
  private static final int LONGEST = 500;

  public TreeFailure {
    code = line(code);
    reason = line(reason);
  }

  /** As in {@code mission.xml:7: fetch/drive: ABORTED: the server gave up}. */
  @Override
  public String toString() {
    NodeConfig config = node.config();
    String where = line(config.position().toString()) + ": " + line(config.path());
    return where + ": " + (code.isEmpty() ? "" : code + ": ") + reason;
  }

  private static String line(String text) {
    // Cut first too, since a server's text may be huge.
    String line = Wording.oneLine(text.substring(0, Math.min(text.length(), LONGEST + 1)));
    if (line.length() <= LONGEST) {
      return line;
    }
    int end = LONGEST - "...".length();
    return line.substring(0, Character.isLowSurrogate(line.charAt(end)) ? end - 1 : end) + "...";
  }
}
