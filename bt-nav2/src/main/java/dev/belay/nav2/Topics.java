package dev.belay.nav2;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeConfigException;
import dev.belay.interfaces.builtin_interfaces.Time;
import dev.belay.interfaces.std_msgs.Header;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.transport.Remapping;
import java.time.Instant;

/** What the nodes that use a topic directly have in common. */
final class Topics {
  private Topics() {}

  /** At load: the resolved name in a port whose value must be known by then. */
  static String fixedName(NodeConfig config, Input<String> port) {
    String name =
        config
            .readOptional(port)
            .orElseThrow(
                () ->
                    new NodeConfigException(
                        port + " has no value at load", "write the name itself"));
    try {
      return config.service(RosContext.class).resolve(Remapping.Kind.TOPIC, name);
    } catch (IllegalArgumentException e) {
      throw new NodeConfigException(port + ": " + e.getMessage());
    }
  }

  static Header header(RosContext ros, String frame) {
    Instant now = ros.rosTime().instant();
    return new Header(new Time((int) now.getEpochSecond(), now.getNano()), frame);
  }

  static Instant instant(Time stamp) {
    return Instant.ofEpochSecond(stamp.sec(), stamp.nanosec());
  }
}
