package dev.belay.core;

import dev.belay.core.text.Wording;

/** A port could not be read or written. The message names the node, the port and the cause. */
public final class PortException extends RuntimeException {
  private final String port;
  private final String reason;

  PortException(NodeConfig node, String port, String reason) {
    super(node.path() + ": port " + Wording.quote(port) + " " + reason);
    this.port = port;
    this.reason = reason;
  }

  /** The port's name. */
  public String port() {
    return port;
  }

  /** The port and the cause, without the node. */
  public String detail() {
    return "port " + Wording.quote(port) + " " + reason;
  }
}
