package dev.belay.nav2.conditions;

import dev.belay.core.Input;
import dev.belay.core.Leaf;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.Status;
import dev.belay.interfaces.nav2_msgs.TrackingFeedback;
import dev.belay.nav2.actions.FollowPathAction;
import dev.belay.nav2.support.Release;
import dev.belay.nav2.support.Stopwatch;
import dev.belay.ros2.ErrorPorts;
import dev.belay.ros2.NodeSender;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.nodes.RosPorts;
import java.time.Duration;
import java.util.Locale;

/**
 * Whether the robot keeps to its path. The condition succeeds before the first report, since
 * reports come from the drive that it guards. It fails once the controller has been silent for
 * {@code max_age}.
 */
public final class TrackingBounds extends Leaf {
  private static final Input<Double> LEFT =
      Port.input(
              "max_error_left",
              Double.class,
              "The allowed distance to the left of the path, in metres")
          .withDefault(0.5);
  private static final Input<Double> RIGHT =
      Port.input(
              "max_error_right",
              Double.class,
              "The allowed distance to the right of the path, in metres")
          .withDefault(0.5);
  private static final Input<Double> HEADING =
      Port.input(
              "max_error_heading",
              Double.class,
              "The allowed angle to the path's direction, in radians")
          .withDefault(3.14);
  private static final Input<TrackingFeedback> FEEDBACK =
      Port.input(
              "tracking_feedback",
              TrackingFeedback.class,
              "What FollowPath writes to its port of this name")
          .required();
  private static final Input<Duration> MAX_AGE =
      RosPorts.MAX_AGE.withDefault(Duration.ofSeconds(3));

  /** To register. */
  public static final NodeType TYPE =
      NodeType.condition("IsWithinPathTrackingBounds", TrackingBounds::new)
          .withDescription(
              "Succeeds if the robot is near its path. Fails if the controller stops sending"
                  + " feedback")
          .withPorts(
              LEFT, RIGHT, HEADING, FEEDBACK, MAX_AGE, ErrorPorts.ERROR, ErrorPorts.ERROR_MSG);

  private final ErrorPorts errors;
  private final Stopwatch silence;
  private long reports = -1;

  private TrackingBounds(NodeConfig config) {
    super(config);
    Release.of(config).require(TrackingFeedback.TYPE);
    errors = new ErrorPorts(config);
    silence = new Stopwatch(config);
  }

  @Override
  protected Status tick() {
    long before = reports;
    reports = config().keyOf(FEEDBACK).map(blackboard()::writeCount).orElse(0L);
    if (reports != before || !isFollowing()) {
      silence.restart();
    }
    long maxAge = read(MAX_AGE).toMillis();
    if (maxAge > 0 && silence.seconds() > maxAge / 1e3) {
      return errors.fail(
          FailureReason.STALE, "the controller has reported nothing for over " + maxAge + " ms");
    }
    errors.clear();
    TrackingFeedback report = readOptional(FEEDBACK).orElse(null);
    if (report == null) {
      return Status.SUCCESS;
    }
    double aside = report.positionTrackingError();
    double turned = report.headingTrackingError();
    if (Math.abs(aside) <= Math.abs(read(aside >= 0 ? LEFT : RIGHT))
        && Math.abs(turned) <= Math.abs(read(HEADING))) {
      return Status.SUCCESS;
    }
    config()
        .explainFailure(
            "",
            String.format(
                Locale.ROOT,
                "the robot is %.2f m to the %s of its path, and %.2f rad off its direction",
                Math.abs(aside),
                aside >= 0 ? "left" : "right",
                Math.abs(turned)));
    return Status.FAILURE;
  }

  private boolean isFollowing() {
    return config().service(RosContext.class).liveGoals().stream()
        .anyMatch(
            goal ->
                goal.wasAccepted()
                    && goal.stopProgress().isEmpty()
                    && goal.options().sender() instanceof NodeSender sender
                    && sender.node() instanceof FollowPathAction follower
                    && follower.config().tree().equals(config().tree()));
  }
}
