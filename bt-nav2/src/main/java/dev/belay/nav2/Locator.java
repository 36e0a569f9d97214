package dev.belay.nav2;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.Port;
import dev.belay.core.Status;
import dev.belay.interfaces.geometry_msgs.Pose;
import dev.belay.ros2.nodes.FirstAnswer;
import dev.belay.ros2.nodes.RosPorts;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One node's view of the transforms, with the rule for when it has no answer. */
final class Locator {
  private static final Logger LOG = LoggerFactory.getLogger(Locator.class);

  static final Input<String> GLOBAL_FRAME =
      Port.input("global_frame", String.class, "The frame to measure in").withDefault("map");
  static final Input<String> ROBOT_FRAME =
      Port.input("robot_base_frame", String.class, "The robot's frame").withDefault("base_link");
  private static final Input<Duration> MAX_AGE =
      RosPorts.MAX_AGE.withDefault(Duration.ofSeconds(5));

  static final List<Port<?>> PORTS = List.of(MAX_AGE, RosPorts.DISCOVERY_TIMEOUT);

  private final NodeConfig config;
  private final TransformBuffer buffer;
  private final FirstAnswer first;
  private boolean warned;
  private String wanted = "";

  Locator(NodeConfig config) {
    this.config = config;
    first = new FirstAnswer(config);
    buffer = TransformBuffer.acquire(config);
  }

  /** The frame that a port names. As in Nav2, one that was left blank stands for the default. */
  static String frame(NodeConfig config, Input<String> port) {
    return config.isGiven(port) ? config.read(port) : port.defaultValue().orElseThrow();
  }

  /** Where the robot is in a frame. */
  Optional<Pose> robotIn(String reference) {
    return find(frame(config, ROBOT_FRAME), reference);
  }

  Optional<Pose> find(String frame, String reference) {
    Duration maxAge = config.read(MAX_AGE);
    Optional<Pose> pose =
        buffer.lookUp(frame, reference, maxAge.isZero() ? Long.MAX_VALUE : maxAge.toNanos());
    if (pose.isPresent()) {
      first.arrived();
      warned = false;
    } else {
      wanted = "from " + reference + " to " + frame;
    }
    return pose;
  }

  /**
   * The status after a lookup found nothing: RUNNING while the first may still come, or FAILURE.
   */
  Status unanswered() {
    if (first.isAwaited()) {
      return Status.RUNNING;
    }
    if (!warned) {
      warned = true;
      LOG.warn("{} fails: /tf has no fresh transform {}", config, wanted);
    }
    return Status.FAILURE;
  }

  void close() {
    buffer.release();
  }
}
