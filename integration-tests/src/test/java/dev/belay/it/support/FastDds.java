package dev.belay.it.support;

import dev.belay.msg.Interfaces;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Reach;
import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportOptions;
import dev.belay.ros2.transport.TransportProvider;
import java.nio.file.Path;
import java.util.Map;

/** The embedded transport, in this JVM. */
public final class FastDds {
  /** Keeps the tests' leftovers out of the developer's own. */
  public static final String ROS_HOME = Path.of("target/ros-home").toAbsolutePath().toString();

  private FastDds() {}

  /** Opens a node that the developer's own ROS settings do not touch. */
  public static Transport open(String node, Reach reach, Interfaces interfaces) {
    return TransportProvider.named("fastdds")
        .open(
            new TransportOptions(
                NodeName.of(node), reach, interfaces, Map.of("ROS_HOME", ROS_HOME)));
  }
}
