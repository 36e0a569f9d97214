package dev.belay.nav2.arm;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeConfigException;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.interfaces.control_msgs.FollowJointTrajectory;
import dev.belay.interfaces.control_msgs.JointJog;
import dev.belay.interfaces.control_msgs.JointTolerance;
import dev.belay.interfaces.trajectory_msgs.JointTrajectory;
import dev.belay.interfaces.trajectory_msgs.JointTrajectoryPoint;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.nav2.actions.CodedAction;
import dev.belay.nav2.support.Checks;
import dev.belay.nav2.support.Fields;
import dev.belay.nav2.support.Joints;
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
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Moves an arm along a trajectory, or to one set of joint positions. */
public final class TrajectoryAction extends CodedAction<FollowJointTrajectory.Goal> {

  private static final Input<Double> DURATION =
      Port.input("duration", Double.class, "Seconds that the move takes");
  private static final Input<JointTrajectory> TRAJECTORY =
      Port.input(
          "trajectory",
          JointTrajectory.class,
          "A whole trajectory, instead of joints, positions and duration");
  private static final Input<List<Object>> PATH_TOLERANCE =
      tolerance("path_tolerance", "during the move");
  private static final Input<List<Object>> GOAL_TOLERANCE =
      tolerance("goal_tolerance", "at the end");
  private static final Input<Double> GOAL_TIME_TOLERANCE =
      Port.input(
              "goal_time_tolerance",
              Double.class,
              "How many seconds late the move may end. With 0, the controller uses its own value")
          .withDefault(0.0);
  private static final Input<String> HALT_JOG_TOPIC =
      Port.input(
          "halt_jog_topic",
          String.class,
          "The topic on which a JointJog with zero velocity is published after a cancel");

  /** To register. */
  public static final NodeType TYPE =
      type(
          "FollowJointTrajectory",
          "Moves an arm",
          TrajectoryAction::new,
          Joints.NAMES,
          Joints.POSITIONS,
          DURATION,
          TRAJECTORY,
          PATH_TOLERANCE,
          GOAL_TOLERANCE,
          GOAL_TIME_TOLERANCE,
          HALT_JOG_TOPIC);

  /**
   * The publishers live as long as the context, so that the jog of a tree that is closing still
   * arrives.
   */
  private record JogPublishers(Map<String, Publisher> byTopic) {}

  private final @Nullable Publisher jog;
  private List<String> moving = List.of();

  private TrajectoryAction(NodeConfig config) {
    super(config, FollowJointTrajectory.TYPE, "follow_joint_trajectory");
    for (Input<?> port : List.of(Joints.NAMES, Joints.POSITIONS, DURATION)) {
      if (!config.isGiven(TRAJECTORY)) {
        Checks.expect(config, port);
      } else if (config.isGiven(port)) {
        config.reportError("gives both trajectory and " + port, "keep one of the two forms");
      }
    }
    for (Input<List<Object>> port : List.of(Joints.POSITIONS, PATH_TOLERANCE, GOAL_TOLERANCE)) {
      Joints.checkAtLoad(config, port);
    }
    Fields.require(layout().goal(), "trajectory.points", "path_tolerance", "goal_tolerance");
    jog = config.isGiven(HALT_JOG_TOPIC) ? advertiseJog(config) : null;
  }

  private static Input<List<Object>> tolerance(String name, String where) {
    return Port.listInput(
        name,
        Object.class,
        "The allowed error "
            + where
            + ": one value for all joints, or one for each. With 0, the controller uses its own value");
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
          HALT_JOG_TOPIC + " has no value at load", "write the topic's name, and not a {key}");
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
        config().isGiven(TRAJECTORY)
            ? Joints.trajectory(TRAJECTORY, read(TRAJECTORY))
            : singlePoint();
    moving = trajectory.jointNames();
    return FollowJointTrajectory.Goal.builder()
        .trajectory(trajectory)
        .pathTolerance(tolerances(PATH_TOLERANCE))
        .goalTolerance(tolerances(GOAL_TOLERANCE))
        .goalTimeTolerance(Checks.seconds(GOAL_TIME_TOLERANCE, read(GOAL_TIME_TOLERANCE)))
        .build();
  }

  /** One illegal value makes the controller drop all of a goal's tolerances, and still move. */
  private List<JointTolerance> tolerances(Input<List<Object>> port) {
    if (!config().isGiven(port)) {
      return List.of();
    }
    List<Double> given = Joints.values(config(), port);
    List<Double> each =
        given.size() == 1 ? Collections.nCopies(moving.size(), given.get(0)) : given;
    Joints.onePerJoint(port, "values in " + port, each, moving);
    return IntStream.range(0, each.size())
        .mapToObj(
            i ->
                JointTolerance.builder()
                    .name(moving.get(i))
                    .position(Checks.notNegative(port, each.get(i)))
                    .build())
        .toList();
  }

  @Override
  protected Remainder<FollowJointTrajectory.Goal> remainder(
      FollowJointTrajectory.Goal interrupted, Optional<Message> feedback) {
    List<JointTrajectoryPoint> points = interrupted.trajectory().points();
    return Remainder.againIf(points.size() == 1 && !points.get(0).positions().isEmpty());
  }

  private JointTrajectory singlePoint() {
    List<String> joints = Joints.names(config());
    JointTrajectoryPoint point =
        JointTrajectoryPoint.builder()
            .positions(Joints.positions(config(), joints))
            .timeFromStart(Checks.seconds(DURATION, Checks.positive(DURATION, read(DURATION))))
            .build();
    return JointTrajectory.builder().jointNames(joints).points(List.of(point)).build();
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
