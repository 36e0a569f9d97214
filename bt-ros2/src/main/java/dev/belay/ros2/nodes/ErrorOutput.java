package dev.belay.ros2.nodes;

import dev.belay.core.NodeConfig;
import dev.belay.core.PortException;
import dev.belay.core.Status;
import dev.belay.ros2.transport.TransportException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes a node's {@code error} ports, and logs each new trouble once. */
final class ErrorOutput {
  private static final Logger LOG = LoggerFactory.getLogger(ErrorOutput.class);

  private final NodeConfig config;
  private @Nullable NodeError last;

  ErrorOutput(NodeConfig config) {
    this.config = config;
  }

  void clear() {
    last = null;
    write("", "");
  }

  /** Returns FAILURE. */
  Status fail(NodeError error, String message) {
    if (error != last) {
      LOG.warn("{}: {}: {}", config.path(), error, message);
    }
    last = error;
    write(error.name(), message);
    return Status.FAILURE;
  }

  /** Reports what reading the ports or using the transport threw. Returns FAILURE. */
  Status fail(RuntimeException cause) {
    return fail(
        cause instanceof TransportException ? NodeError.TRANSPORT_ERROR : NodeError.INVALID_INPUT,
        cause instanceof PortException port ? port.detail() : String.valueOf(cause.getMessage()));
  }

  private void write(String error, String message) {
    if (config.isGiven(RosPorts.ERROR)) {
      config.write(RosPorts.ERROR, error);
    }
    if (config.isGiven(RosPorts.ERROR_MSG)) {
      config.write(RosPorts.ERROR_MSG, message);
    }
  }
}
