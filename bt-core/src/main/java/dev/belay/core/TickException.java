package dev.belay.core;

import dev.belay.core.text.Wording;

/** A node threw in a tick. By the time this reaches the caller, the whole tree has been halted. */
public final class TickException extends RuntimeException {
  private final transient Node node;

  TickException(Node node, Throwable cause) {
    super(
        Wording.oneLine(
            node.config().position()
                + ": "
                + node.config().path()
                + ": "
                + (cause instanceof PortException port ? port.detail() : Wording.causeOf(cause))),
        cause);
    this.node = node;
  }

  /** The node that threw. */
  public Node node() {
    return node;
  }
}
