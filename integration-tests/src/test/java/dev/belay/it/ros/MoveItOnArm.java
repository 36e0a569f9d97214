package dev.belay.it.ros;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.belay.it.support.Await;
import dev.belay.it.support.ChildProcess;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The MoveIt nodes on a real {@code move_group}, with OMPL and KDL. */
class MoveItOnArm extends OnArm {
  private static final String EXECUTE = "execute_trajectory";
  private static final String FAST = "velocity_scaling='0.8' acceleration_scaling='0.8'";

  /** Room for a busy machine, on which MoveIt can need 10 s to time a path. */
  private static final String PATIENT = "planning_time='30'";

  private ChildProcess moveGroup;

  @Override
  List<String> packages() {
    List<String> moveIt =
        List.of(
            "moveit_ros_move_group",
            "moveit_planners_ompl",
            "moveit_kinematics",
            "moveit_simple_controller_manager");
    return Stream.concat(moveIt.stream(), super.packages().stream()).toList();
  }

  @Override
  List<String> actions() {
    return List.of(TRAJECTORY, EXECUTE, "move_action");
  }

  @Override
  void prepare() {
    startControllers();
    base.command("describe robot_description_semantic " + BaseProgram.SOURCES.resolve("arm.srdf"));
    moveGroup = start("moveit_ros_move_group", "move_group", "moveit.yaml");
    moveGroup.await("You can start planning now");
    awaitServers();
  }

  private static String toJoints(String node, double waist, String ports) {
    return "<%s group='arm' joints='%s' positions='%s' %s %s/>"
        .formatted(node, JOINTS, posture(waist), PATIENT, ports);
  }

  /** The pose that the hand has in a {@link #posture}. */
  private static String toPose(String frame, double waist, String ports) {
    double[] at = handAt(waist, 0.4, 0.8, 0, 0.6);
    return "<MoveToPose group='arm' link='hand' frame='%s' position='%s;%s;%s' rpy='0;1.8;%s' %s %s/>"
        .formatted(frame, at[0], at[1], at[2], waist, PATIENT, ports);
  }

  /** The chain of {@code arm.urdf}, from the hand down, so that MoveIt is not its own judge. */
  private static double[] handAt(
      double waist, double shoulder, double elbow, double roll, double pitch) {
    double x = 0.1 * Math.sin(pitch) * Math.cos(roll);
    double y = 0.1 * Math.sin(pitch) * Math.sin(roll);
    double z = 0.1 * Math.cos(pitch);
    for (double bend : new double[] {elbow, shoulder}) {
      double along = z + 0.4;
      z = along * Math.cos(bend) - x * Math.sin(bend);
      x = along * Math.sin(bend) + x * Math.cos(bend);
    }
    return new double[] {
      x * Math.cos(waist) - y * Math.sin(waist), x * Math.sin(waist) + y * Math.cos(waist), z + 0.2
    };
  }

  /** A slow move, whose goal belongs to the node named {@code drive}. */
  private static String move(String node, double waist) {
    return switch (node) {
      case "MoveToJoints" -> toJoints(node, waist, "name='drive'");
      case "ExecutePlan" ->
          Trees.sequence(
              toJoints("PlanToJoints", waist, "plan='{plan}'"),
              "<ExecutePlan name='drive' plan='{plan}'/>");
      default ->
          """
          <RosAction name='drive' action_name='move_action' type='moveit_msgs/action/MoveGroup'
                     goal.request="json:{group_name: arm, allowed_planning_time: 5,
                       max_velocity_scaling_factor: 0.1, max_acceleration_scaling_factor: 0.1,
                       goal_constraints: [{joint_constraints: [%s]}]}"/>"""
              .formatted(constraints(waist));
    };
  }

  private static String constraints(double waist) {
    String[] names = JOINTS.split(";", -1);
    String[] positions = posture(waist).split(";", -1);
    String each =
        "{joint_name: %s, position: %s, tolerance_above: 0.001, tolerance_below: 0.001, weight: 1}";
    return IntStream.range(0, names.length)
        .mapToObj(i -> each.formatted(names[i], positions[i]))
        .collect(Collectors.joining(", "));
  }

  private void assertArrives(String root, double waist) {
    Belay belay = robot.run(root);
    belay.expectExit(0);
    joints.assertStillSince(belay.exitTime(), "Belay exited");
    assertThat(joints.position("waist")).isCloseTo(waist, within(0.001));
  }

  @Test
  void aMoveToJointsArrives() {
    double target = turnedBy(1);
    assertArrives(toJoints("MoveToJoints", target, FAST), target);
  }

  @Test
  void aMoveToAPoseArrives() {
    double waist = turnedBy(1);
    Belay belay = robot.run(toPose("arm_base", waist, FAST));

    belay.expectExit(0);
    joints.assertStillSince(belay.exitTime(), "Belay exited");
    assertThat(
            handAt(
                joints.position("waist"),
                joints.position("shoulder"),
                joints.position("elbow"),
                joints.position("roll"),
                joints.position("pitch")))
        .containsExactly(handAt(waist, 0.4, 0.8, 0, 0.6), within(0.001));
  }

  @Test
  void planningMovesNothingAndPlansRunOneAfterTheOther() {
    String plans =
        toJoints("PlanToJoints", turnedBy(1), FAST + " plan='{there}'")
            + toJoints("PlanToJoints", turnedBy(0.5), FAST + " after='{there}' plan='{back}'");
    robot.run(Trees.sequence(plans)).expectExit(0);
    base.assertUntouched();

    assertArrives(
        Trees.sequence(plans, "<ExecutePlan plan='{there}'/><ExecutePlan plan='{back}'/>"),
        turnedBy(0.5));

    assertThat(base.count(TRAJECTORY, "SUCCEEDED")).isEqualTo(2);
  }

  @Test
  void aPlanThatStartsElsewhereIsRefused() {
    String execute = "<ExecutePlan plan='{plan}'/>";
    Belay belay =
        robot.run(
            Trees.sequence(
                toJoints("PlanToJoints", turnedBy(0.5), FAST + " plan='{plan}'"),
                execute,
                execute));

    assertThat(belay.expectExit(1)).contains("CONTROL_FAILED");
    assertThat(base.goals(TRAJECTORY)).hasSize(1);
  }

  static Stream<Arguments> mistakes() {
    return Stream.of(
        Arguments.of(
            "<MoveToJoints group='arm' joints='waist' positions='1'/>", "INVALID_GOAL.*shoulder"),
        Arguments.of(toJoints("MoveToJoints", 3.5, ""), "INVALID_GOAL.*waist"),
        Arguments.of(toPose("nowhere", 1, ""), "FRAME_TRANSFORM_FAILURE"),
        Arguments.of(
            "<MoveToPose group='arm' link='hand' frame='arm_base' position='5;0;0' rpy='0;0;0' planning_time='1'/>",
            "ABORTED"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("mistakes")
  void aMistakeMovesNothing(String node, String failure) {
    assertThat(robot.run(node).expectExit(1)).containsPattern(failure);

    base.assertUntouched();
  }

  static Stream<Arguments> endings() {
    return Stream.of("MoveToJoints", "ExecutePlan", "RosAction")
        .flatMap(node -> Stream.of(Ending.values()).map(ending -> Arguments.of(node, ending)));
  }

  @ParameterizedTest
  @MethodSource("endings")
  void theJointsStandStillAfter(String node, Ending ending) {
    assertStops(ending, target -> move(node, target));
  }

  /** MoveIt drops a "stop" that comes before the arm moves. */
  @ParameterizedTest
  @ValueSource(ints = {1, 20, 60, 150})
  void aHaltAsTheMoveBeginsStopsIt(int millis) {
    double from = joints.position("waist");
    // The first move has Belay find the server, so that the second goal is sent at once.
    Belay belay =
        robot.run(
            Trees.sequence(
                toJoints("MoveToJoints", from, FAST),
                toJoints("PlanToJoints", farSide(), "plan='{plan}'"),
                Trees.race(
                    "<ExecutePlan name='drive' plan='{plan}'/>",
                    "<Sleep msec='%d'/>".formatted(millis))));

    belay.expectExit(0);
    joints.assertStillSince(belay.stopConfirmed().orElseThrow(), "Belay confirmed the stop");
    assertThat(base.goals(EXECUTE)).hasSize(2);
    assertThat(joints.position("waist")).isCloseTo(from, within(0.2));
  }

  /** What the stop message is for. The base cancels as any other client would. */
  @Test
  void aBareCancelOfExecuteTrajectoryDoesNotStopTheJoints() {
    double target = turnedBy(0.8);
    Belay belay = startMoving(move("ExecutePlan", target));

    base.command("cancel " + EXECUTE);

    joints.awaitSample(Instant.now());
    assertThat(Math.abs(target - joints.position("waist"))).as("the way left").isGreaterThan(0.3);
    joints.assertStillSince(belay.exitTime(), "Belay exited");
    // Jazzy's answers only once the move is over, but that shows that the cancel arrived.
    Await.until(
        "MoveIt has answered the cancel",
        () -> base.lines().stream().anyMatch(line -> line.startsWith("canceling " + EXECUTE)));
    assertThat(joints.position("waist")).isCloseTo(target, within(0.001));
    assertThat(base.goals(TRAJECTORY)).extracting(Base.Goal::state).containsExactly("SUCCEEDED");
  }

  @Test
  void innerActionsStopsTheJointsOfAFrozenMoveGroup() {
    double target = farSide();
    String move = toJoints("MoveToJoints", target, "inner_actions='" + TRAJECTORY + "'");
    Belay belay = startMoving(Trees.race(move, Trees.cue("halt")));
    moveGroup.signal("STOP");

    base.command("cue halt");

    joints.assertStillSince(belay.exitTime(), "Belay exited");
    assertThat(Math.abs(target - joints.position("waist"))).as("the way left").isGreaterThan(0.5);
    assertThat(base.goals(TRAJECTORY)).extracting(Base.Goal::state).containsExactly("CANCELED");
    // A move_group that is thawed can hang on the stop, so the next test gets a new one.
    closeRobot();
  }
}
