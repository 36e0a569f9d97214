package dev.belay.core;

/** A node threw in a tick. By the time this reaches the caller, the whole tree has been halted. */
public final class TickException extends RuntimeException {
  private final transient Node node;

  TickException(Node node, Throwable cause) {
    super(
        Messages.oneLine(
            node.config().position()
                + ": "
                + node.config().path()
                + ": "
                + (cause instanceof PortException port ? port.detail() : Messages.causeOf(cause))),
        cause);
    this.node = node;
  }

  /** The node that threw. */
  public Node node() {
    return node;
  }
}
