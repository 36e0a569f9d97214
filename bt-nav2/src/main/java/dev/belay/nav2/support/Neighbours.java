package dev.belay.nav2.support;

import dev.belay.core.NodeConfig;
import dev.belay.msg.Message;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.endpoint.Inquiry;
import dev.belay.ros2.endpoint.SharedClient;
import dev.belay.ros2.endpoint.SharedEndpoints;
import dev.belay.ros2.nodes.RosPorts;
import dev.belay.ros2.transport.Remapping;
import java.time.Duration;

/** The services and topics that stand beside a server, in its namespace. */
public final class Neighbours {
  private Neighbours() {}

  /** The full name of something beside a fully named server, before remapping. */
  public static String beside(String server, String name) {
    return server.substring(0, server.lastIndexOf('/') + 1) + name;
  }

  /** The shared client of a service, which starts to look for its server. */
  public static SharedClient client(RosContext ros, String service, String type) {
    return SharedEndpoints.of(ros).client(ros.resolve(Remapping.Kind.SERVICE, service), type);
  }

  /**
   * Starts a call that waits by a node's {@code discovery_timeout} and {@code server_timeout}.
   *
   * @param work how much longer the response may take
   */
  public static Inquiry ask(
      NodeConfig config, SharedClient service, Message request, Duration work, Runnable onReply) {
    var patience =
        new Inquiry.Patience(
            config.read(RosPorts.DISCOVERY_TIMEOUT),
            !config.isGiven(RosPorts.DISCOVERY_TIMEOUT),
            config.read(RosPorts.SERVER_TIMEOUT).plus(work));
    return new Inquiry(config, service, request, patience, onReply);
  }
}
