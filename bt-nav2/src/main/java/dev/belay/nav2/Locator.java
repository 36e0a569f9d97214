package dev.belay.nav2;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.Port;
import dev.belay.core.Status;
import dev.belay.interfaces.geometry_msgs.Pose;
import dev.belay.ros2.node.NavigationParameters;
import dev.belay.ros2.nodes.FirstAnswer;
import dev.belay.ros2.nodes.RosPorts;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One node's view of the transforms, with the rule for when it has no answer. */
final class Locator {
  private static final Logger LOG = LoggerFactory.getLogger(Locator.class);

  static final Input<String> GLOBAL_FRAME =
      Port.input(
          "global_frame",
          String.class,
          "The frame to measure in; by default the parameter, or map");
  static final Input<String> ROBOT_FRAME =
      Port.input(
          "robot_base_frame",
          String.class,
          "The robot's frame; by default the parameter, or base_link");

  private static final Input<Duration> MAX_AGE =
      RosPorts.MAX_AGE.withDefault(Duration.ofSeconds(5));

  static final List<Port<?>> PORTS = List.of(MAX_AGE, RosPorts.DISCOVERY_TIMEOUT);

  private final NodeConfig config;
  private final Duration tolerance;
  private final FirstAnswer first;
  private @Nullable TransformBuffer buffer;
  private boolean warned;
  private String wanted = "";

  private Locator(NodeConfig config, Duration tolerance) {
    this.config = config;
    this.tolerance = tolerance;
    first = new FirstAnswer(config, tolerance);
  }

  /** One that listens from now on. */
  static Locator listening(NodeConfig config) {
    return listening(config, NavigationParameters.of(config).transformTolerance());
  }

  static Locator listening(NodeConfig config, Duration tolerance) {
    var locator = new Locator(config, tolerance);
    if (!config.isCheckOnly()) {
      locator.buffer();
    }
    return locator;
  }

  /** One that listens from its first lookup on, for a node that seldom makes any. */
  static Locator onDemand(NodeConfig config) {
    return new Locator(config, NavigationParameters.of(config).transformTolerance());
  }

  private TransformBuffer buffer() {
    if (buffer == null) {
      buffer = TransformBuffer.acquire(config);
    }
    return buffer;
  }

  /** As in Nav2, a port that was left blank stands for the parameter. */
  static String globalFrame(NodeConfig config) {
    return config.isGiven(GLOBAL_FRAME)
        ? config.read(GLOBAL_FRAME)
        : NavigationParameters.of(config).globalFrame();
  }

  static String robotFrame(NodeConfig config, Input<String> port) {
    return config.isGiven(port)
        ? config.read(port)
        : NavigationParameters.of(config).robotBaseFrame();
  }

  /** Where the robot is in a frame. */
  Optional<Pose> robotIn(String reference) {
    return find(robotFrame(config, ROBOT_FRAME), reference);
  }

  Optional<Pose> find(String frame, String reference) {
    Optional<Pose> pose = buffer().lookUp(frame, reference, maxAgeNanos());
    if (pose.isPresent()) {
      first.arrived();
      warned = false;
    } else {
      wanted = "transform from " + reference + " to " + frame;
    }
    return pose;
  }

  private long maxAgeNanos() {
    Duration maxAge =
        config.isGiven(MAX_AGE)
            ? config.read(MAX_AGE)
            : Collections.max(List.of(MAX_AGE.defaultValue().orElseThrow(), tolerance));
    return maxAge.isZero() ? Long.MAX_VALUE : maxAge.toNanos();
  }

  /**
   * The status after a lookup found nothing: RUNNING while the first may still come, or FAILURE.
   */
  Status unanswered() {
    if (isAwaited()) {
      return Status.RUNNING;
    }
    if (!warned) {
      warned = true;
      LOG.warn("{} fails: {}", config, whyUnanswered());
    }
    return Status.FAILURE;
  }

  /** After a lookup found nothing: whether the first answer may still come. */
  boolean isAwaited() {
    return first.isAwaited(() -> "the " + wanted);
  }

  String whyUnanswered() {
    return "/tf has no fresh " + wanted;
  }

  void close() {
    if (buffer != null) {
      buffer.release();
    }
  }
}
