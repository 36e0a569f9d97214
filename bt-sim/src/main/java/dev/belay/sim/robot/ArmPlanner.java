package dev.belay.sim.robot;

import static java.util.Objects.requireNonNull;

import dev.belay.interfaces.geometry_msgs.Point;
import dev.belay.interfaces.geometry_msgs.Pose;
import dev.belay.interfaces.geometry_msgs.Quaternion;
import dev.belay.interfaces.moveit_msgs.BoundingVolume;
import dev.belay.interfaces.moveit_msgs.Constraints;
import dev.belay.interfaces.moveit_msgs.MotionPlanRequest;
import dev.belay.interfaces.moveit_msgs.MoveItErrorCodes;
import dev.belay.interfaces.moveit_msgs.PositionConstraint;
import dev.belay.interfaces.moveit_msgs.RobotState;
import dev.belay.interfaces.moveit_msgs.RobotTrajectory;
import dev.belay.interfaces.sensor_msgs.JointState;
import dev.belay.interfaces.trajectory_msgs.JointTrajectory;
import dev.belay.interfaces.trajectory_msgs.JointTrajectoryPoint;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The kinematics and the planner of the simulated arm: three joints that turn about vertical axes.
 * It knows no obstacles, and overlooks errors in requests in the ways that MoveIt does. Guarded by
 * the world's lock.
 */
record ArmPlanner(World world) {
  private static final String GROUP = "arm";
  private static final String TOOL = "tool";
  private static final List<String> JOINTS = List.of("shoulder", "elbow", "wrist");
  private static final double LIMIT = Math.PI;
  private static final double HEIGHT = 0.4;
  private static final double LIMB = 0.3;
  private static final double HAND = 0.1;

  /** Stands for the random position that MoveIt gives a joint with no constraint. */
  private static final double ANYWHERE = 1.234;

  /** A plan, or MoveIt's code for why there is none. */
  record Answer(int code, RobotTrajectory plan) {
    static Answer none(int code) {
      return new Answer(code, RobotTrajectory.builder().build());
    }
  }

  Answer plan(MotionPlanRequest request) {
    if (!request.groupName().equals(GROUP)) {
      return Answer.none(MoveItErrorCodes.INVALID_GROUP_NAME);
    }
    if (request.goalConstraints().isEmpty()) {
      return Answer.none(MoveItErrorCodes.INVALID_GOAL_CONSTRAINTS);
    }
    if (world.faults.contains(Fault.FAILING_PLANNER)) {
      return Answer.none(MoveItErrorCodes.PLANNING_FAILED);
    }
    Constraints goal = request.goalConstraints().get(0);
    List<Double> from = positions(request.startState());
    double scaling = request.maxVelocityScalingFactor();
    double speed = Sweep.TOP_SPEED * (scaling > 0 && scaling <= 1 ? scaling : 1);
    return (goal.positionConstraints().isEmpty() ? Optional.of(endOf(goal)) : reach(goal))
        .filter(to -> Stream.concat(from.stream(), to.stream()).allMatch(Double::isFinite))
        .map(to -> new Answer(MoveItErrorCodes.SUCCESS, line(from, to, speed)))
        .orElseGet(() -> Answer.none(MoveItErrorCodes.NO_IK_SOLUTION));
  }

  /** A joint that the state does not give has the arm's current position. */
  private List<Double> positions(RobotState state) {
    JointState given = state.jointState();
    return JOINTS.stream()
        .map(
            joint -> {
              int i = given.name().indexOf(joint);
              return i >= 0 && i < given.position().size()
                  ? given.position().get(i)
                  : requireNonNull(world.joints.get(joint));
            })
        .toList();
  }

  private static List<Double> endOf(Constraints goal) {
    return JOINTS.stream()
        .map(
            joint ->
                goal.jointConstraints().stream()
                    .filter(given -> given.jointName().equals(joint))
                    .map(given -> Math.max(-LIMIT, Math.min(LIMIT, given.position())))
                    .findFirst()
                    .orElse(ANYWHERE))
        .toList();
  }

  private Optional<List<Double>> reach(Constraints goal) {
    PositionConstraint place = goal.positionConstraints().get(0);
    BoundingVolume region = place.constraintRegion();
    if (!place.linkName().equals(TOOL)
        || region.primitivePoses().isEmpty()
        || goal.orientationConstraints().isEmpty()) {
      return Optional.empty();
    }
    Point at = region.primitivePoses().get(0).position();
    Quaternion turn = goal.orientationConstraints().get(0).orientation();
    String frame = place.header().frameId();
    if (Math.abs(at.z() + heightOf(frame) - HEIGHT) > 1e-3
        || Math.hypot(turn.x(), turn.y()) > 1e-3) {
      return Optional.empty();
    }
    // MoveIt treats an unknown frame as its own planning frame.
    PlanarPose origin = onBase(frame).orElse(new PlanarPose(0, 0, 0));
    return solve(
        origin.compose(new PlanarPose(at.x(), at.y(), 2 * Math.atan2(turn.z(), turn.w()))));
  }

  /** The elbow always bends to the left. */
  private static Optional<List<Double>> solve(PlanarPose tool) {
    PlanarPose wrist = tool.compose(new PlanarPose(-HAND, 0, 0));
    double stretch = Math.hypot(wrist.x(), wrist.y()) / (2 * LIMB);
    if (!(stretch <= 1 + 1e-9)) {
      return Optional.empty();
    }
    double elbow = 2 * Math.acos(Math.min(1, stretch));
    double shoulder = Math.atan2(wrist.y(), wrist.x()) - elbow / 2;
    return Optional.of(
        Stream.of(shoulder, elbow, tool.yaw() - shoulder - elbow)
            .map(angle -> Math.IEEEremainder(angle, 2 * Math.PI))
            .toList());
  }

  private static RobotTrajectory line(List<Double> from, List<Double> to, double speed) {
    double furthest =
        IntStream.range(0, from.size())
            .mapToDouble(i -> Math.abs(to.get(i) - from.get(i)))
            .max()
            .orElseThrow();
    List<JointTrajectoryPoint> points =
        List.of(
            JointTrajectoryPoint.builder().positions(from).build(),
            JointTrajectoryPoint.builder()
                .positions(to)
                .timeFromStart(Wire.duration(Math.max(0.01, Math.min(1e6, furthest / speed))))
                .build());
    return RobotTrajectory.builder()
        .jointTrajectory(JointTrajectory.builder().jointNames(JOINTS).points(points).build())
        .build();
  }

  static boolean hasLink(String link) {
    return link.equals(TOOL);
  }

  /**
   * Where the tool is in a state, relative to a frame's current pose. Empty if the frame is
   * unknown.
   */
  Optional<Pose> toolIn(String frame, RobotState state) {
    return onBase(frame)
        .map(origin -> Wire.pose(inverse(origin).compose(tool(positions(state)))))
        .map(
            flat ->
                new Pose(
                    new Point(flat.position().x(), flat.position().y(), HEIGHT - heightOf(frame)),
                    flat.orientation()));
  }

  private static PlanarPose tool(List<Double> joints) {
    return new PlanarPose(0, 0, joints.get(0))
        .compose(new PlanarPose(LIMB, 0, joints.get(1)))
        .compose(new PlanarPose(LIMB, 0, joints.get(2)))
        .compose(new PlanarPose(HAND, 0, 0));
  }

  private Optional<PlanarPose> onBase(String frame) {
    return switch (frame) {
      case Wire.MAP, Wire.ODOM -> Optional.of(inverse(world.base.pose));
      case Wire.BASE, Wire.FOOTPRINT, "" -> Optional.of(new PlanarPose(0, 0, 0));
      case TOOL -> Optional.of(tool(positions(RobotState.builder().build())));
      default -> Optional.empty();
    };
  }

  private static double heightOf(String frame) {
    return frame.equals(TOOL) ? HEIGHT : 0;
  }

  private static PlanarPose inverse(PlanarPose pose) {
    return new PlanarPose(0, 0, -pose.yaw()).compose(new PlanarPose(-pose.x(), -pose.y(), 0));
  }
}
