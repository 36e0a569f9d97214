package dev.belay.ros2.tf;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.Port;
import dev.belay.core.Status;
import dev.belay.interfaces.geometry_msgs.Pose;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.node.NavigationParameters;
import dev.belay.ros2.nodes.FirstAnswer;
import dev.belay.ros2.nodes.RosPorts;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One node's view of {@code /tf} and {@code /tf_static}, with the rule for when it has no answer.
 * Make it in the node's constructor, and use it in hooks. It listens until its tree is closed.
 *
 * <p>It gives the latest transform, and never interpolates. It reads each of this class's ports if
 * the node's type has registered it.
 */
public final class Transforms {
  private static final Logger LOG = LoggerFactory.getLogger(Transforms.class);

  /** Changes {@link #globalFrame}. */
  public static final Input<String> GLOBAL_FRAME =
      Port.input(
          "global_frame",
          String.class,
          "The frame to measure in. The default is the ROS parameter of this name, or else map");

  /** Changes the frame of {@link #robotIn}. */
  public static final Input<String> ROBOT_FRAME =
      Port.input(
          "robot_base_frame",
          String.class,
          "The robot's frame. The default is the ROS parameter of this name, or else base_link");

  private static final Input<Duration> MAX_AGE =
      RosPorts.MAX_AGE.withDefault(Duration.ofSeconds(5));

  /** How old a transform may be, and how long the first is awaited. */
  public static final List<Port<?>> PORTS = List.of(MAX_AGE, RosPorts.DISCOVERY_TIMEOUT);

  private final NodeConfig config;
  private final Duration tolerance;
  private final FirstAnswer first;
  private boolean warned;
  private String wanted = "";

  private Transforms(NodeConfig config, Duration tolerance) {
    this.config = config;
    this.tolerance = tolerance;
    first = new FirstAnswer(config, tolerance);
  }

  /** Makes a view that listens from now on. */
  public static Transforms listening(NodeConfig config) {
    return listening(config, NavigationParameters.of(config).transformTolerance());
  }

  /** The same, with another least time for which a transform is awaited and stays fresh. */
  public static Transforms listening(NodeConfig config, Duration tolerance) {
    var transforms = new Transforms(config, tolerance);
    if (!config.isCheckOnly()) {
      transforms.listener();
    }
    return transforms;
  }

  /**
   * Makes a view that listens from its first lookup on, for a node that seldom needs a transform.
   */
  public static Transforms onDemand(NodeConfig config) {
    return new Transforms(config, NavigationParameters.of(config).transformTolerance());
  }

  private TransformListener listener() {
    return config.treeLocal(
        TransformListener.class,
        () ->
            new TransformListener(
                config.service(RosContext.class), config.clock(), new FrameWatch(config)));
  }

  /** The frame to measure in. As in Nav2, a port that was left blank stands for the parameter. */
  public static String globalFrame(NodeConfig config) {
    return config.isGiven(GLOBAL_FRAME)
        ? config.read(GLOBAL_FRAME)
        : NavigationParameters.of(config).globalFrame();
  }

  /** The robot's frame: from this port, or else the parameter. */
  public static String robotFrame(NodeConfig config, Input<String> port) {
    return config.isGiven(port)
        ? config.read(port)
        : NavigationParameters.of(config).robotBaseFrame();
  }

  /** Where the robot is in a frame. */
  public Optional<Pose> robotIn(String reference) {
    return find(robotFrame(config, ROBOT_FRAME), reference);
  }

  /** The pose of a frame in another; empty if no chain of fresh transforms joins them. */
  public Optional<Pose> find(String frame, String reference) {
    Optional<Pose> pose = listener().find(frame, reference, maxAge());
    if (pose.isPresent()) {
      first.arrived();
      warned = false;
    } else {
      wanted = "transform from " + reference + " to " + frame;
    }
    return pose;
  }

  private Duration maxAge() {
    return config.isGiven(MAX_AGE)
        ? config.read(MAX_AGE)
        : Collections.max(List.of(MAX_AGE.defaultValue().orElseThrow(), tolerance));
  }

  /**
   * The status after a lookup found nothing: RUNNING while the first transform may still come, or
   * FAILURE.
   */
  public Status unanswered() {
    if (isAwaited()) {
      return Status.RUNNING;
    }
    if (!warned) {
      warned = true;
      LOG.warn("{} fails: {}", config, whyUnanswered());
    }
    config.explainFailure("", whyUnanswered());
    return Status.FAILURE;
  }

  /** After a lookup found nothing: whether the first answer may still come. */
  public boolean isAwaited() {
    return first.isAwaited(() -> "the " + wanted);
  }

  /** What the last lookup lacked, for a message. */
  public String whyUnanswered() {
    return "/tf has no fresh " + wanted;
  }
}
