package dev.belay.nav2.actions;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeConfigException;
import dev.belay.core.NodeType;
import dev.belay.core.Output;
import dev.belay.core.Port;
import dev.belay.interfaces.geometry_msgs.Point;
import dev.belay.interfaces.geometry_msgs.Pose;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.geometry_msgs.Quaternion;
import dev.belay.interfaces.nav2_msgs.FollowWaypoints;
import dev.belay.interfaces.nav2_msgs.NavigateThroughPoses;
import dev.belay.interfaces.nav2_msgs.NavigateToPose;
import dev.belay.interfaces.std_msgs.Header;
import dev.belay.msg.ActionType;
import dev.belay.msg.Message;
import dev.belay.nav2.support.Checks;
import dev.belay.nav2.support.PoseAnchor;
import dev.belay.nav2.support.Release;
import dev.belay.ros2.Remainder;
import dev.belay.ros2.tf.FrameNeeds;
import java.util.List;
import java.util.Optional;

/** The actions that take the robot somewhere by themselves. */
public final class NavigationActions {
  private static final Input<PoseStamped> GOAL =
      Port.input("goal", PoseStamped.class, "Where to go: x;y;yaw in map, or Nav2's forms");
  private static final Input<Point> POSITION =
      Port.input("position", Point.class, "Instead of goal, x;y;z in map, as in Foxy's trees");
  private static final Input<Quaternion> ORIENTATION =
      Port.input(
          "orientation", Quaternion.class, "The orientation for the port position, as x;y;z;w");
  private static final Input<List<PoseStamped>> GOALS =
      Port.listInput("goals", PoseStamped.class, "The poses to visit, in order");
  private static final Input<String> BEHAVIOR_TREE =
      Port.input("behavior_tree", String.class, "The tree's file on the navigator's host")
          .withDefault("");
  private static final Input<Integer> LOOPS =
      Port.input(
              "number_of_loops",
              Integer.class,
              "How many times to repeat the waypoints. Needs Jazzy or later")
          .withDefault(0);
  private static final Input<Integer> GOAL_INDEX =
      Port.input(
              "goal_index",
              Integer.class,
              "The index of the waypoint to start at. Needs Jazzy or later")
          .withDefault(0);
  private static final Input<Boolean> ALLOW_MISSED =
      Port.input(
              "allow_missed",
              Boolean.class,
              "Whether the node succeeds even if the robot missed waypoints")
          .withDefault(false);
  private static final Output<List<Integer>> MISSED =
      Port.listOutput(
          "missed_waypoints",
          Integer.class,
          "The indices of the waypoints that the robot did not reach");

  /** To register. */
  public static final List<NodeType> TYPES =
      List.of(
          CodedAction.type(
              "NavigateToPose",
              "Drives to a pose",
              ToPose::new,
              GOAL,
              POSITION,
              ORIENTATION,
              BEHAVIOR_TREE),
          CodedAction.type(
              "NavigateThroughPoses",
              "Drives through poses without stopping",
              ThroughPoses::new,
              GOALS,
              BEHAVIOR_TREE),
          CodedAction.type(
              "FollowWaypoints",
              "Drives to each pose in turn",
              Waypoints::new,
              GOALS,
              LOOPS,
              GOAL_INDEX,
              ALLOW_MISSED,
              MISSED));

  private NavigationActions() {}

  private static boolean areFixed(NodeConfig config, List<PoseStamped> poses) {
    return poses.stream().allMatch(pose -> PoseAnchor.isFixed(config, pose.header()));
  }

  private abstract static class Navigation<G> extends CodedAction<G> {
    Navigation(NodeConfig config, ActionType<G, ?, ?> type, String defaultName, Input<?> port) {
      super(config, type, defaultName);
      FrameNeeds.notePoses(config, port);
    }

    /** The navigator's result has the code of any step that failed, even if a recovery fixed it. */
    @Override
    final boolean passesOnOldCodes() {
      return true;
    }
  }

  private static final class ToPose extends Navigation<NavigateToPose.Goal> {
    ToPose(NodeConfig config) {
      super(config, NavigateToPose.TYPE, "navigate_to_pose", GOAL);
      if (!config.isGiven(POSITION) && !config.isGiven(ORIENTATION)) {
        Checks.expect(config, GOAL);
      } else if (config.isGiven(GOAL) || config.isGiven(POSITION) != config.isGiven(ORIENTATION)) {
        throw new NodeConfigException("takes either goal, or both position and orientation");
      }
    }

    @Override
    protected NavigateToPose.Goal goal() {
      return new NavigateToPose.Goal(Checks.pose(GOAL, pose()), read(BEHAVIOR_TREE));
    }

    @Override
    protected Remainder<NavigateToPose.Goal> remainder(
        NavigateToPose.Goal interrupted, Optional<Message> feedback) {
      return Remainder.againIf(PoseAnchor.isFixed(config(), interrupted.pose().header()));
    }

    private PoseStamped pose() {
      return config().isGiven(POSITION)
          ? new PoseStamped(
              Header.builder().frameId("map").build(), new Pose(read(POSITION), read(ORIENTATION)))
          : read(GOAL);
    }
  }

  private static final class ThroughPoses extends Navigation<NavigateThroughPoses.Goal> {
    ThroughPoses(NodeConfig config) {
      super(config, NavigateThroughPoses.TYPE, "navigate_through_poses", GOALS);
      Checks.expect(config, GOALS);
    }

    @Override
    protected NavigateThroughPoses.Goal goal() {
      return release.navigateThrough(Checks.poses(GOALS, read(GOALS)), read(BEHAVIOR_TREE));
    }

    @Override
    protected Remainder<NavigateThroughPoses.Goal> remainder(
        NavigateThroughPoses.Goal interrupted, Optional<Message> feedback) {
      List<PoseStamped> poses = Release.posesOf(interrupted);
      if (!areFixed(config(), poses) || (feedback.isEmpty() && poses.size() > 1)) {
        return new Remainder.Unknown<>();
      }
      int left =
          Math.max(1, feedback.map(last -> last.getInt("number_of_poses_remaining")).orElse(1));
      return new Remainder.Part<>(
          release.navigateThrough(
              poses.subList(Math.max(0, poses.size() - left), poses.size()),
              interrupted.behaviorTree()));
    }
  }

  private static final class Waypoints extends CodedAction<FollowWaypoints.Goal> {
    /** How many waypoints the tree gave. A resumed goal has only the last of them. */
    private int total;

    Waypoints(NodeConfig config) {
      super(config, FollowWaypoints.TYPE, "follow_waypoints");
      Checks.expect(config, GOALS);
      FrameNeeds.notePoses(config, GOALS);
    }

    @Override
    protected FollowWaypoints.Goal goal() {
      List<PoseStamped> poses = Checks.poses(GOALS, read(GOALS));
      total = poses.size();
      int first = read(GOAL_INDEX);
      if (first < 0 || first >= poses.size()) {
        throw new IllegalArgumentException(
            GOAL_INDEX + " is " + first + ", but there are " + poses.size() + " waypoints");
      }
      return new FollowWaypoints.Goal(read(LOOPS), first, poses);
    }

    @Override
    protected Remainder<FollowWaypoints.Goal> remainder(
        FollowWaypoints.Goal interrupted, Optional<Message> feedback) {
      List<PoseStamped> poses = interrupted.poses();
      int reached = feedback.map(last -> last.getInt("current_waypoint")).orElse(-1);
      // The feedback does not say which round it is in.
      if (reached < 0
          || reached >= poses.size()
          || interrupted.numberOfLoops() > 0
          || !areFixed(config(), poses)) {
        return new Remainder.Unknown<>();
      }
      // A shorter list, since Humble has no goal_index.
      return new Remainder.Part<>(
          new FollowWaypoints.Goal(0, 0, poses.subList(reached, poses.size())));
    }

    @Override
    Optional<String> flaw(Message result) {
      List<Integer> missed = missed(result);
      return missed.isEmpty() || read(ALLOW_MISSED)
          ? Optional.empty()
          : Optional.of("the waypoints " + missed + " missed");
    }

    @Override
    void writeOutputs(Message result, boolean success) {
      write(MISSED, missed(result));
    }

    private List<Integer> missed(Message result) {
      int dropped =
          lastGoal().map(sent -> total - sent.goal().getMessages("poses").size()).orElse(0);
      return Release.missedWaypoints(result).stream().map(index -> index + dropped).toList();
    }
  }
}
