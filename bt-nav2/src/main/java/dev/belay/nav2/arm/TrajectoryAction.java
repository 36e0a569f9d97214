package dev.belay.nav2.arm;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeConfigException;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.interfaces.control_msgs.FollowJointTrajectory;
import dev.belay.interfaces.control_msgs.JointJog;
import dev.belay.interfaces.trajectory_msgs.JointTrajectory;
import dev.belay.interfaces.trajectory_msgs.JointTrajectoryPoint;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.nav2.actions.CodedAction;
import dev.belay.nav2.support.Checks;
import dev.belay.ros2.Remainder;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.graph.Need;
import dev.belay.ros2.graph.Needs;
import dev.belay.ros2.tf.Geometry;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.Remapping;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Moves an arm along a trajectory, or to one set of joint positions. */
public final class TrajectoryAction extends CodedAction<FollowJointTrajectory.Goal> {
  private static final Input<List<String>> JOINTS =
      Port.listInput("joints", String.class, "The joints' names: shoulder;elbow");
  private static final Input<List<Double>> POSITIONS =
      Port.listInput("positions", Double.class, "Where each joint ends, in radians or metres");
  private static final Input<Double> DURATION =
      Port.input("duration", Double.class, "Seconds that the move takes");
  private static final Input<JointTrajectory> TRAJECTORY =
      Port.input("trajectory", JointTrajectory.class, "In place of joints, positions and duration");
  private static final Input<Double> GOAL_TIME_TOLERANCE =
      Port.input(
              "goal_time_tolerance",
              Double.class,
              "Seconds that it may be late; 0 is the controller's")
          .withDefault(0.0);
  private static final Input<String> HALT_JOG_TOPIC =
      Port.input("halt_jog_topic", String.class, "Gets a zero-velocity JointJog after the cancel");

  /** To register. */
  public static final NodeType TYPE =
      type(
          "FollowJointTrajectory",
          "Moves an arm",
          TrajectoryAction::new,
          JOINTS,
          POSITIONS,
          DURATION,
          TRAJECTORY,
          GOAL_TIME_TOLERANCE,
          HALT_JOG_TOPIC);

  /** They live as long as the context, so that the jog of a tree that is closing still arrives. */
  private record JogPublishers(Map<String, Publisher> byTopic) {}

  private final @Nullable Publisher jog;
  private List<String> moving = List.of();

  private TrajectoryAction(NodeConfig config) {
    super(config, FollowJointTrajectory.TYPE, "follow_joint_trajectory");
    for (Input<?> port : List.of(JOINTS, POSITIONS, DURATION)) {
      if (!config.isGiven(TRAJECTORY)) {
        Checks.expect(config, port);
      } else if (config.isGiven(port)) {
        config.reportError("gives both trajectory and " + port, "keep one of the two forms");
      }
    }
    jog = config.isGiven(HALT_JOG_TOPIC) ? advertiseJog(config) : null;
  }

  /** At load, since a publisher that is made at the halt would have no subscriber yet. */
  private static @Nullable Publisher advertiseJog(NodeConfig config) {
    RosContext ros = config.service(RosContext.class);
    String topic = jogTopic(config, ros);
    Needs.note(
        config,
        () ->
            new Need(
                "topic",
                topic,
                JointJog.TYPE.name(),
                Need.Level.FOUND,
                () -> Need.Finding.of(jogPublisher(ros, topic))));
    return config.isCheckOnly() ? null : jogPublisher(ros, topic);
  }

  /** At load: the resolved name of the topic, which must be known by then. */
  private static String jogTopic(NodeConfig config, RosContext ros) {
    Optional<String> name = config.readOptional(HALT_JOG_TOPIC);
    if (name.isEmpty()) {
      throw new NodeConfigException(
          HALT_JOG_TOPIC + " has no value at load", "write the name itself");
    }
    try {
      return ros.resolve(Remapping.Kind.TOPIC, name.get());
    } catch (IllegalArgumentException e) {
      throw new NodeConfigException(HALT_JOG_TOPIC + ": " + e.getMessage());
    }
  }

  private static Publisher jogPublisher(RosContext ros, String topic) {
    MessageLayout layout = ros.interfaces().message(JointJog.TYPE.name());
    return ros.shared(JogPublishers.class, () -> new JogPublishers(new ConcurrentHashMap<>()))
        .byTopic()
        .computeIfAbsent(topic, name -> ros.transport().publisher(name, layout, Qos.DEFAULT));
  }

  @Override
  protected FollowJointTrajectory.Goal goal() {
    JointTrajectory trajectory =
        config().isGiven(TRAJECTORY) ? checked(read(TRAJECTORY)) : singlePoint();
    moving = trajectory.jointNames();
    return FollowJointTrajectory.Goal.builder()
        .trajectory(trajectory)
        .goalTimeTolerance(Checks.seconds(GOAL_TIME_TOLERANCE, read(GOAL_TIME_TOLERANCE)))
        .build();
  }

  @Override
  protected Remainder<FollowJointTrajectory.Goal> remainder(
      FollowJointTrajectory.Goal interrupted, Optional<Message> feedback) {
    List<JointTrajectoryPoint> points = interrupted.trajectory().points();
    return Remainder.againIf(points.size() == 1 && !points.get(0).positions().isEmpty());
  }

  private JointTrajectory singlePoint() {
    List<String> joints = names(JOINTS, read(JOINTS).stream().map(String::strip).toList());
    JointTrajectoryPoint point =
        JointTrajectoryPoint.builder()
            .positions(onePerJoint(POSITIONS, "positions", read(POSITIONS), joints))
            .timeFromStart(Checks.seconds(DURATION, Checks.positive(DURATION, read(DURATION))))
            .build();
    return JointTrajectory.builder().jointNames(joints).points(List.of(point)).build();
  }

  private static JointTrajectory checked(JointTrajectory trajectory) {
    List<String> joints = names(TRAJECTORY, trajectory.jointNames());
    if (trajectory.points().isEmpty()) {
      throw new IllegalArgumentException("trajectory has no points");
    }
    double previous = -1;
    for (JointTrajectoryPoint point : trajectory.points()) {
      // A controller may be commanded by any of the four, so each may be empty, but not all.
      List<List<Double>> lists =
          List.of(point.positions(), point.velocities(), point.accelerations(), point.effort());
      if (lists.stream().allMatch(List::isEmpty)) {
        throw new IllegalArgumentException("trajectory has a point with no positions");
      }
      lists.stream()
          .filter(list -> !list.isEmpty())
          .forEach(list -> onePerJoint(TRAJECTORY, "values in a point", list, joints));
      double time = Checks.inSeconds(point.timeFromStart());
      if (time < 0 || time <= previous) {
        throw new IllegalArgumentException("the times of trajectory must increase, from 0 up");
      }
      previous = time;
    }
    return trajectory;
  }

  private static List<String> names(Port<?> port, List<String> joints) {
    if (joints.isEmpty() || joints.contains("") || Set.copyOf(joints).size() < joints.size()) {
      throw new IllegalArgumentException(port + " must name each joint once, not " + joints);
    }
    return joints;
  }

  private static List<Double> onePerJoint(
      Port<?> port, String what, List<Double> values, List<String> joints) {
    if (values.size() != joints.size()) {
      throw new IllegalArgumentException(
          "there are %d joints but %d %s; lists are separated by ;"
              .formatted(joints.size(), values.size(), what));
    }
    values.forEach(value -> Checks.finite(port, value));
    return values;
  }

  @Override
  protected void onStop() {
    if (jog != null) {
      JointJog standStill =
          JointJog.builder()
              .header(Geometry.header(ros(), ""))
              .jointNames(moving)
              .velocities(Collections.nCopies(moving.size(), 0.0))
              .build();
      jog.publish(
          JointJog.TYPE.toMessage(standStill, ros().interfaces().message(JointJog.TYPE.name())));
    }
  }

  @Override
  protected List<String> uses(String action) {
    return List.of(action);
  }
}
