package dev.belay.core;

import dev.belay.core.text.Wording;
import java.util.Collection;

/** Thrown by a node's constructor to refuse its configuration. It becomes a load error. */
public final class NodeConfigException extends RuntimeException {
  private final String suggestion;

  public NodeConfigException(String cause) {
    this(cause, "");
  }

  /** The loader puts the file, line and node before the cause, and the suggestion after it. */
  public NodeConfigException(String cause, String suggestion) {
    super(cause);
    this.suggestion = suggestion;
  }

  /** Says {@code unknown WHAT "given"}, and suggests the nearest of the {@code known} names. */
  public static NodeConfigException unknown(String what, String given, Collection<String> known) {
    String choices = known.isEmpty() ? "" : "use one of " + String.join(", ", known);
    return new NodeConfigException(
        "unknown " + what + " " + Wording.quote(given), Wording.didYouMean(given, known, choices));
  }

  /** Says that the node cannot do without a port that the tree does not give. */
  public static NodeConfigException missing(Port<?> port) {
    return new NodeConfigException(
        "the port " + Wording.quote(port.name()) + " is missing", "add " + port + "=\"...\"");
  }

  /** What to do about it; may be empty. */
  public String suggestion() {
    return suggestion;
  }
}
