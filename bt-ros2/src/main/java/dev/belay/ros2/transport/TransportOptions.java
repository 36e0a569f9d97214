package dev.belay.ros2.transport;

import dev.belay.msg.Interfaces;
import java.util.Map;

/**
 * What a {@link TransportProvider} needs to open a transport.
 *
 * @param interfaces the layouts of the messages that the transport itself uses
 * @param environment where {@code ROS_DOMAIN_ID} and the like are read; usually {@code
 *     System.getenv()}
 */
public record TransportOptions(
    NodeName node, Reach reach, Interfaces interfaces, Map<String, String> environment) {
  public TransportOptions {
    environment = Map.copyOf(environment);
  }

  /** Leaves the environment out, since it may hold secrets. */
  @Override
  public String toString() {
    return "TransportOptions[" + node + ", " + reach + "]";
  }
}
