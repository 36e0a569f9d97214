package dev.belay.ros2;

import dev.belay.core.NodeConfig;
import dev.belay.core.Output;
import dev.belay.core.Port;
import dev.belay.core.PortException;
import dev.belay.core.Status;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.transport.TransportException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes the {@code error} ports that every ROS node has. For the ticking thread. */
public final class ErrorPorts {
  /** The name of a {@link FailureReason}; empty after a normal result. */
  public static final Output<String> ERROR =
      Port.output(
          "error", String.class, "The reason for a failure. It is empty after a normal result");

  /** A sentence that explains {@link #ERROR}. */
  public static final Output<String> ERROR_MSG =
      Port.output("error_msg", String.class, "A sentence that explains the failure");

  private static final Logger LOG = LoggerFactory.getLogger(ErrorPorts.class);

  private final NodeConfig config;
  private @Nullable FailureReason last;

  public ErrorPorts(NodeConfig config) {
    this.config = config;
  }

  /** Empties the ports, and returns SUCCESS. */
  public Status clear() {
    last = null;
    write("", "");
    return Status.SUCCESS;
  }

  /**
   * Writes the ports, logs the failure unless the last failure had the same reason, and returns
   * FAILURE.
   */
  public Status fail(FailureReason reason, String message) {
    if (reason != last) {
      LOG.warn("{}: {}: {}", config, reason, message);
    }
    last = reason;
    write(reason.name(), message);
    return Status.FAILURE;
  }

  /** Fails with an exception that came from reading the ports or from the transport. */
  public Status fail(RuntimeException cause) {
    return fail(
        cause instanceof TransportException
            ? FailureReason.TRANSPORT_ERROR
            : FailureReason.INVALID_INPUT,
        wordsOf(cause));
  }

  static String wordsOf(RuntimeException cause) {
    return cause instanceof PortException port ? port.detail() : String.valueOf(cause.getMessage());
  }

  void write(String reason, String message) {
    config.explainFailure(reason, message);
    if (config.isGiven(ERROR)) {
      config.write(ERROR, reason);
    }
    if (config.isGiven(ERROR_MSG)) {
      config.write(ERROR_MSG, message);
    }
  }
}
