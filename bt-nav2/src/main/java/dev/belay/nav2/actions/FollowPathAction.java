package dev.belay.nav2.actions;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Output;
import dev.belay.core.Port;
import dev.belay.core.Status;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.nav2_msgs.FollowPath;
import dev.belay.interfaces.nav2_msgs.TrackingFeedback;
import dev.belay.interfaces.nav_msgs.Path;
import dev.belay.msg.Message;
import dev.belay.nav2.support.Checks;
import dev.belay.nav2.support.PoseAnchor;
import dev.belay.nav2.support.Release;
import dev.belay.ros2.Remainder;
import dev.belay.ros2.tf.Geometry;
import java.util.List;
import java.util.Optional;

/** Follows a path, and hands the controller each new path without stopping. */
public final class FollowPathAction extends CodedAction<FollowPath.Goal> {
  private static final Input<Path> PATH =
      Port.input("path", Path.class, "The path; a new one replaces it while the robot drives");
  private static final Input<String> CONTROLLER_ID =
      Port.input("controller_id", String.class, "The controller's plugin");
  private static final Input<String> GOAL_CHECKER_ID =
      Port.input("goal_checker_id", String.class, "The goal checker's plugin");
  private static final Input<String> PROGRESS_CHECKER_ID =
      Port.input(
          "progress_checker_id",
          String.class,
          "The progress checker's plugin. Needs Jazzy or later");

  private static final Input<String> PATH_HANDLER_ID =
      Port.input(
          "path_handler_id", String.class, "The path handler's plugin. Needs Lyrical or later");
  private static final Output<TrackingFeedback> TRACKING =
      Port.output(
          "tracking_feedback",
          TrackingFeedback.class,
          "How far the robot is from the path. Needs Lyrical or later");

  /** To register. */
  public static final NodeType TYPE =
      type(
          "FollowPath",
          "Drives along a path",
          FollowPathAction::new,
          PATH,
          CONTROLLER_ID,
          GOAL_CHECKER_ID,
          PROGRESS_CHECKER_ID,
          PATH_HANDLER_ID,
          TRACKING);

  private FollowPath.Goal latest = FollowPath.Goal.builder().build();

  private FollowPathAction(NodeConfig config) {
    super(config, FollowPath.TYPE, "follow_path");
    Checks.expect(config, PATH);
    Checks.allowUnselected(config, CONTROLLER_ID);
    if (config.isGiven(TRACKING)) {
      release.require(TrackingFeedback.TYPE);
    }
  }

  @Override
  protected FollowPath.Goal goal() {
    latest = goalFor(Checks.path(PATH, read(PATH)));
    return latest;
  }

  @Override
  protected Status onFeedback(Message feedback) {
    if (config().isGiven(TRACKING)) {
      write(TRACKING, TrackingFeedback.TYPE.fromMessage(feedback.getMessage(TRACKING.name())));
    }
    return Status.RUNNING;
  }

  /**
   * A halt does not clear the last feedback, so that a guard condition that ended the drive keeps
   * its result.
   */
  @Override
  void writeOutputs(Message result, boolean success) {
    write(TRACKING, TrackingFeedback.builder().build());
  }

  @Override
  protected void onWaiting() {
    // A planner that fails leaves an empty path. The robot keeps to the old one meanwhile.
    Path path = readOptional(PATH).filter(given -> !given.poses().isEmpty()).orElse(latest.path());
    FollowPath.Goal wanted = goalFor(path);
    if (!wanted.equals(latest)) {
      Checks.path(PATH, path);
      updateGoal(wanted);
    }
    latest = wanted;
  }

  @Override
  protected Remainder<FollowPath.Goal> remainder(
      FollowPath.Goal interrupted, Optional<Message> feedback) {
    Path path = interrupted.path();
    List<PoseStamped> poses = path.poses();
    List<PoseStamped> wanted = readOptional(PATH).map(Path::poses).orElse(poses);
    if (!wanted.subList(Math.max(0, wanted.size() - poses.size()), wanted.size()).equals(poses)) {
      return new Remainder.Again<>();
    }
    if (feedback.isEmpty() || !PoseAnchor.isFixed(config(), path.header())) {
      return new Remainder.Unknown<>();
    }
    // A controller looks for the robot only near the start of its path.
    int first = poses.size() - 1;
    for (double left = Release.pathLeft(feedback.get()); first > 0 && left > 0; first--) {
      left -= Geometry.distance(poses.get(first - 1), poses.get(first));
    }
    return new Remainder.Part<>(
        goalFor(new Path(path.header(), poses.subList(first, poses.size()))));
  }

  private FollowPath.Goal goalFor(Path path) {
    return new FollowPath.Goal(
        path,
        readOptional(CONTROLLER_ID).orElse(""),
        readOptional(GOAL_CHECKER_ID).orElse(""),
        readOptional(PROGRESS_CHECKER_ID).orElse(""),
        readOptional(PATH_HANDLER_ID).orElse(""));
  }
}
