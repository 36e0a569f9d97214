package dev.belay.ros2.action.client;

import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.ros2.action.InnerActions;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What Nav2's servers do beyond the action protocol. It depends only on an action's type, so that
 * it applies to every node and client, a user's own too.
 *
 * <p>Nav2's {@code SimpleActionServer} <i>parks</i> a goal that arrives while the thread of the
 * previous goal is returning. Such a goal shows as executing but never starts, and a cancel does
 * not end it. Only a new goal does.
 */
final class Nav2Habits {
  private static final String PACKAGE = "nav2_msgs/action/";

  private static final List<String> MOTIONS =
      List.of(
          "follow_path", "spin", "backup", "drive_on_heading", "assisted_teleop", "follow_object");

  /** A name that no file and no dock has, so that a goal with it is aborted before any motion. */
  private static final String NOTHING = "/belay/frees/a/parked/goal";

  private static final Duration FIRST_FEEDBACK = Duration.ofSeconds(2);

  private Nav2Habits() {}

  static boolean apply(String type) {
    return type.startsWith(PACKAGE);
  }

  private static String kind(String type) {
    return apply(type) ? type.substring(PACKAGE.length()).replace("_Goal", "") : "";
  }

  /** Relative to the action's namespace. Planners move nothing, and end by themselves. */
  static List<String> innerActions(String type) {
    return switch (kind(type)) {
      case "NavigateToPose", "NavigateThroughPoses" -> MOTIONS;
      case "FollowWaypoints", "FollowGPSWaypoints", "DockRobot" ->
          Stream.concat(Stream.of("navigate_to_pose"), MOTIONS.stream()).toList();
      default -> List.of();
    };
  }

  /** Whether its server gives feedback in every tick, so that a lost message is soon replaced. */
  static boolean streamsFeedback(String type) {
    return kind(type).equals("NavigateToPose") || kind(type).equals("NavigateThroughPoses");
  }

  /** See {@link InnerActions#siblings}. */
  static List<String> siblings(String type) {
    return switch (kind(type)) {
      case "NavigateToPose" -> List.of("navigate_through_poses");
      case "NavigateThroughPoses" -> List.of("navigate_to_pose");
      case "FollowWaypoints" -> List.of("navigate_through_poses", "dock_robot");
      case "FollowGPSWaypoints" ->
          List.of("navigate_through_poses", "dock_robot", "follow_waypoints");
      case "DockRobot" -> List.of("navigate_through_poses", "follow_waypoints");
      default -> List.of();
    };
  }

  /**
   * How long a goal that has started can go without its first feedback.
   *
   * @param serverGivesFeedback whether any has come from its server
   */
  static Duration longestSilence(Message goal, boolean serverGivesFeedback) {
    String kind = kind(goal.layout().name());
    if (kind.equals("FollowPath")) {
      return Duration.ofSeconds(1);
    }
    if (serverGivesFeedback) {
      return FIRST_FEEDBACK;
    }
    if (isPlanning(kind)) {
      return Duration.ofSeconds(5);
    }
    // The server may be another implementation, which is silent for as long as the goal may take.
    long seconds = 10;
    for (String limit : List.of("time_allowance.sec", "time.sec", "max_undocking_time")) {
      if (goal.layout().has(limit)) {
        seconds = Math.max(seconds, ((Number) goal.get(limit)).intValue());
      }
    }
    return FIRST_FEEDBACK.plusSeconds(seconds);
  }

  /** Whether the robot would end in the same place if this goal ran twice. */
  static boolean isRepeatable(Message goal) {
    String kind = kind(goal.layout().name());
    return switch (kind) {
      case "FollowPath" -> isFixed(goal.getString("path.header.frame_id"));
      case "NavigateToPose" -> isFixed(goal.getString("pose.header.frame_id"));
      case "ComputeAndTrackRoute", "Wait" -> true;
      default -> isPlanning(kind);
    };
  }

  private static boolean isPlanning(String kind) {
    return kind.startsWith("ComputePath")
        || kind.equals("SmoothPath")
        || kind.equals("ComputeRoute");
  }

  /** By the names of REP 105. Any other frame may move with the robot. */
  private static boolean isFixed(String frame) {
    return frame.matches("(.*/)?(map|odom)");
  }

  /** A goal that moves nothing and ends at once, to end a parked goal. */
  static Optional<Message> idleGoal(MessageLayout layout) {
    Message empty = layout.defaults();
    String kind = kind(layout.name());
    return Optional.ofNullable(
        switch (kind) {
          case "NavigateToPose", "NavigateThroughPoses" -> empty.with("behavior_tree", NOTHING);
          case "DockRobot" -> empty.with("use_dock_id", true).with("dock_id", NOTHING);
          case "UndockRobot" -> empty.with("dock_type", NOTHING);
          case "AssistedTeleop" -> empty.with("time_allowance.nanosec", 1);
          // Its pose has no frame.
          case "ComputeAndTrackRoute" -> empty.with("use_poses", true);
          case "FollowPath",
              "FollowObject",
              "FollowWaypoints",
              "Spin",
              "BackUp",
              "DriveOnHeading",
              "Wait" ->
              empty;
          default -> isPlanning(kind) ? empty : null;
        });
  }
}
