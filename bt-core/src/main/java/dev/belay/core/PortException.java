package dev.belay.core;

/** A port could not be read or written. The message names the node, the port and the cause. */
public final class PortException extends RuntimeException {
  private final String port;
  private final String reason;

  PortException(NodeConfig node, String port, String reason) {
    super(node.path() + ": port " + Messages.quote(port) + " " + reason);
    this.port = port;
    this.reason = reason;
  }

  /** The port's name. */
  public String port() {
    return port;
  }

  /** The port and the cause, without the node. */
  public String detail() {
    return "port " + Messages.quote(port) + " " + reason;
  }
}
