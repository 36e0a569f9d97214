package dev.belay.nav2.support;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeConfigException;
import dev.belay.core.Port;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.nav2_msgs.ComputePathThroughPoses;
import dev.belay.interfaces.nav2_msgs.IsPathValid;
import dev.belay.interfaces.nav2_msgs.NavigateThroughPoses;
import dev.belay.interfaces.nav_msgs.Goals;
import dev.belay.msg.ActionLayout;
import dev.belay.msg.ActionType;
import dev.belay.msg.FieldException;
import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.MessageType;
import dev.belay.msg.RecordType;
import dev.belay.msg.ServiceType;
import dev.belay.msg.TypedMessage;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.FailureReason;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that differs between the Nav2 of one distribution and another. It goes by the layouts in use,
 * since those may come from an installation that names no distribution.
 */
public final class Release {
  private static final String ACTIONS = "nav2_msgs/action/";

  /** The fields that the nodes cannot do without. A bar separates alternatives. */
  private static final Map<String, String> NEEDED =
      Map.ofEntries(
          Map.entry("NavigateToPose_Goal", "pose.pose"),
          Map.entry("NavigateThroughPoses_Goal", "poses.0.pose|poses.goals.0.pose"),
          Map.entry("NavigateThroughPoses_Feedback", "number_of_poses_remaining"),
          Map.entry("FollowWaypoints_Goal", "poses.0.pose"),
          Map.entry("FollowWaypoints_Feedback", "current_waypoint"),
          Map.entry("FollowWaypoints_Result", "missed_waypoints.0"),
          Map.entry("ComputePathToPose_Goal", "goal.pose"),
          Map.entry("ComputePathToPose_Result", "path.poses"),
          Map.entry("ComputePathThroughPoses_Goal", "goals.0.pose|goals.goals.0.pose"),
          Map.entry("ComputePathThroughPoses_Result", "path.poses"),
          Map.entry("SmoothPath_Goal", "path.poses"),
          Map.entry("SmoothPath_Result", "path.poses"),
          Map.entry("ComputeRoute_Goal", "goal.pose goal_id use_poses"),
          Map.entry("ComputeRoute_Result", "path.poses route.nodes"),
          Map.entry("ComputeAndTrackRoute_Goal", "goal.pose goal_id use_poses"),
          Map.entry("ComputeAndTrackRoute_Feedback", "path.poses route.nodes"),
          Map.entry("FollowPath_Goal", "path.poses"),
          Map.entry(
              "FollowPath_Feedback", "distance_to_goal|tracking_feedback.remaining_path_length"),
          Map.entry("FollowObject_Goal", "pose_topic max_duration"),
          Map.entry("FollowObject_Feedback", "following_time"),
          Map.entry("Spin_Goal", "target_yaw time_allowance"),
          Map.entry("Spin_Feedback", "angular_distance_traveled"),
          Map.entry("BackUp_Goal", "target.x speed time_allowance"),
          Map.entry("BackUp_Feedback", "distance_traveled"),
          Map.entry("DriveOnHeading_Goal", "target.x speed time_allowance"),
          Map.entry("DriveOnHeading_Feedback", "distance_traveled"),
          Map.entry("Wait_Goal", "time.sec"),
          Map.entry("Wait_Feedback", "time_left.sec"),
          Map.entry("DockRobot_Result", "success num_retries"),
          Map.entry("UndockRobot_Result", "success"),
          Map.entry("IsPathValid_Request", "path.poses"),
          Map.entry("IsPathValid_Response", "is_valid"),
          Map.entry("GetCosts_Request", "poses.0.pose"),
          Map.entry("GetCosts_Response", "costs.0"),
          Map.entry("TrackingFeedback", "position_tracking_error heading_tracking_error"));

  private final Interfaces interfaces;

  public Release(Interfaces interfaces) {
    this.interfaces = interfaces;
  }

  /** The release of a node's context. */
  public static Release of(NodeConfig config) {
    return new Release(config.service(RosContext.class).interfaces());
  }

  /**
   * At load: refuses an action that its node cannot use, and a value for a port whose field the
   * goal lacks. A value that comes later is refused as the goal is built.
   */
  public void require(NodeConfig config, ActionType<?, ?, ?> type) {
    ActionLayout layout = interfaces.action(type.name());
    require(type.goal());
    require(type.feedback());
    require(type.result());
    refuseLaterFields(config, type.goal(), layout.goal());
  }

  /** The same for a service. */
  public void require(NodeConfig config, ServiceType<?, ?> type) {
    require(type.request());
    require(type.response());
    refuseLaterFields(config, type.request(), interfaces.service(type.name()).request());
  }

  /** At load: refuses a message that is unknown, or that the nodes cannot use. */
  public void require(MessageType<?> type) {
    try {
      MessageLayout layout = interfaces.message(type.name());
      requireFields(layout);
      type.fromMessage(layout.defaults());
    } catch (FieldException e) {
      throw unusable(type.name(), e.getMessage());
    } catch (IllegalArgumentException unknown) {
      throw new NodeConfigException(String.valueOf(unknown.getMessage()));
    }
  }

  private static void requireFields(MessageLayout layout) {
    String needed = NEEDED.get(layout.name().substring(layout.name().lastIndexOf('/') + 1));
    if (needed == null) {
      return;
    }
    for (String field : needed.split(" ", -1)) {
      List<String> choices = List.of(field.split("\\|", -1));
      if (choices.stream().noneMatch(layout::has)) {
        throw unusable(layout.name(), "it has no " + String.join(" or ", choices));
      }
    }
    if (layout.has("missed_waypoints.0")
        && layout.typeOf("missed_waypoints.0") instanceof MessageLayout entry
        && !entry.has("index")
        && !entry.has("waypoint_index")) {
      throw unusable(layout.name(), "its missed_waypoints have no index or waypoint_index");
    }
  }

  private static NodeConfigException unusable(String type, @Nullable String why) {
    return new NodeConfigException(
        "cannot use the layout of " + type + " that is in use: " + why,
        "RosAction and RosService take any layout");
  }

  /** A port for a field of a later release has the same name as that field. */
  private static void refuseLaterFields(
      NodeConfig config, MessageType<?> type, MessageLayout layout) {
    if (type instanceof RecordType<?> record) {
      Set<String> fields = record.asMap(record.defaults()).keySet();
      for (Port<?> port : config.type().ports()) {
        if (port instanceof Input<?> input
            && fields.contains(port.name())
            && !layout.has(port.name())) {
          config.checkAtLoad(input, value -> refuseUnlessDefault(input, value, layout));
        }
      }
    }
  }

  private static void refuseUnlessDefault(Input<?> port, Object value, MessageLayout layout) {
    if (!value.equals("")
        && !value.equals(List.of())
        && !value.equals(port.defaultValue().orElse(null))) {
      throw new IllegalArgumentException(
          "the " + layout.name() + " in use has no " + port + ", which came in a later Nav2");
    }
  }

  /**
   * Whether a {@code RoundRobin} goes on to its first child after its last, unless the tree sets
   * {@code wrap_around}.
   */
  public boolean wrapsAround() {
    return !isFromLyrical();
  }

  /** Whether a negative {@code distance_forward} stands for the rest of the path. */
  public boolean takesNegativeAsEndless() {
    return isFromLyrical();
  }

  /** Whether a halt of {@code ComputePathThroughPoses} empties its path. */
  public boolean dropsPathOnHalt() {
    return isFromKilted();
  }

  /** Whether {@code GoalUpdater} takes a goal whose stamp equals that of the mission's. */
  public boolean takesEqualStamps() {
    return isFromKilted();
  }

  /** Whether a path's check can be told which cost is too high. */
  public boolean hasMaxCost() {
    return interfaces.service(IsPathValid.TYPE.name()).request().has("max_cost");
  }

  /** The error code of a goal that ended with no result. */
  public int codeWithoutResult(FailureReason reason, MessageLayout result) {
    List<String> names =
        switch (reason) {
          case REJECTED -> List.of("GOAL_REJECTED");
          case ACCEPT_TIMEOUT ->
              isFromKilted() ? List.of("CONTROLLER_TIMED_OUT", "TIMEOUT") : List.of();
          default -> List.of();
        };
    return names.stream()
        .flatMap(name -> result.constant(name).stream())
        .mapToInt(code -> ((Number) code).intValue())
        .findFirst()
        .orElse(0);
  }

  /** A goal with its poses in the field that the layout has. */
  public NavigateThroughPoses.Goal navigateThrough(List<PoseStamped> poses, String behaviorTree) {
    var goal = NavigateThroughPoses.Goal.builder().behaviorTree(behaviorTree);
    return (goalHas("NavigateThroughPoses", "poses.goals")
            ? goal.posesKilted(asGoals(poses))
            : goal.poses(poses))
        .build();
  }

  /** The poses of such a goal. */
  public static List<PoseStamped> posesOf(NavigateThroughPoses.Goal goal) {
    return goal.poses().isEmpty() ? goal.posesKilted().goals() : goal.poses();
  }

  /** A goal, so far with only its poses. */
  public ComputePathThroughPoses.Goal.Builder planThrough(List<PoseStamped> poses) {
    var goal = ComputePathThroughPoses.Goal.builder();
    return isFromKilted() ? goal.goalsKilted(asGoals(poses)) : goal.goals(poses);
  }

  private static Goals asGoals(List<PoseStamped> poses) {
    return new Goals(poses.get(0).header(), poses);
  }

  /** The indices in the result of {@code FollowWaypoints}. */
  public static List<Integer> missedWaypoints(Message result) {
    return result.getList("missed_waypoints", Object.class).stream()
        .map(
            entry ->
                entry instanceof Message message
                    ? message.getInt(message.layout().has("index") ? "index" : "waypoint_index")
                    : ((Number) entry).intValue())
        .toList();
  }

  /** The metres of path that are left, by the feedback of {@code FollowPath}. */
  public static double pathLeft(Message feedback) {
    // Lyrical's distance_to_goal is a straight line.
    return feedback.getDouble(
        feedback.layout().has("tracking_feedback")
            ? "tracking_feedback.remaining_path_length"
            : "distance_to_goal");
  }

  /** Whether a service did its work. Before Lyrical most do not say. */
  public boolean succeeded(TypedMessage response) {
    Message plain = interfaces.message(response.type().name()).convert(response);
    return !plain.layout().has("success") || plain.getBoolean("success");
  }

  private boolean isFromKilted() {
    return goalHas("ComputePathThroughPoses", "goals.goals");
  }

  private boolean isFromLyrical() {
    return goalHas("FollowPath", "path_handler_id");
  }

  private boolean goalHas(String action, String field) {
    try {
      return interfaces.action(ACTIONS + action).goal().has(field);
    } catch (IllegalArgumentException noNav2) {
      return false;
    }
  }
}
