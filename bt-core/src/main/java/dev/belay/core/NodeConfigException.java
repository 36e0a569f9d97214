package dev.belay.core;

import java.util.Collection;

/** Thrown by a node's constructor to refuse its configuration. It becomes a load error. */
public final class NodeConfigException extends RuntimeException {
  private final String suggestion;

  public NodeConfigException(String cause) {
    this(cause, "");
  }

  public NodeConfigException(String cause, String suggestion) {
    super(cause);
    this.suggestion = suggestion;
  }

  /** Says {@code unknown WHAT "given"}, and suggests the nearest of the {@code known} names. */
  public static NodeConfigException unknown(String what, String given, Collection<String> known) {
    String choices = known.isEmpty() ? "" : "use one of " + String.join(", ", known);
    return new NodeConfigException(
        "unknown " + what + " " + Messages.quote(given),
        Messages.didYouMean(given, known, choices));
  }

  /** What to do about it; may be empty. */
  public String suggestion() {
    return suggestion;
  }
}
