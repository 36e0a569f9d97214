package dev.belay.nav2;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.belay.core.Progress;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.interfaces.control_msgs.FollowJointTrajectory;
import dev.belay.interfaces.moveit_msgs.ExecuteTrajectory;
import dev.belay.msg.Distro;
import dev.belay.msg.Message;
import dev.belay.msg.MessageType;
import dev.belay.msg.ServiceType;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.nodes.RosNodes;
import dev.belay.sim.kit.RecordingSubscriber;
import dev.belay.sim.robot.SeenGoal;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** MoveIt stops only at a message, and only while it executes. */
class MoveItHaltingTest {
  private static final String EXECUTE = "execute_trajectory";
  private static final String GROUP = "group='arm' joints='shoulder;elbow;wrist' ";

  /** It takes 4 s. */
  private static final String MOVE =
      "<MoveToJoints " + GROUP + "positions='2;0;0' error='{error}'/>";

  private static final String BACK =
      "<MoveToJoints " + GROUP + "positions='-1;0;0' error='{error}'/>";
  private static final String PLAN = "<PlanToJoints " + GROUP + "positions='2;0;0' plan='{plan}'/>";
  private static final String RETREAT =
      "<MoveToPose group='arm' link='tool' frame='tool' position='-0.2;0;0' rpy='0;0;0'/>";
  private static final String GENERIC =
      """
      <RosAction type='moveit_msgs/action/MoveGroup' action_name='move_action' goal.request.group_name='arm'
        goal.request.max_velocity_scaling_factor='0.1' %s
        goal.request.goal_constraints='json:[{joint_constraints: [{joint_name: "shoulder", position: 2}]}]'/>""";

  @RegisterExtension final Rig rig = new Rig(Distro.HUMBLE);

  private final RecordingSubscriber<Message> stops =
      rig.bench.subscriber(MessageType.dynamic("std_msgs/String"), "trajectory_execution_event");

  private static double shoulder(Rig rig) {
    return rig.robot.state().joints().get("shoulder");
  }

  private static void assertStopsAtAHalt(Rig rig, String xml, double after) {
    RosNodes.register(rig.bench.registry(), rig.bench.ros().interfaces());
    Tree tree = rig.bench.tree(xml);
    assertThat(rig.tickFor(tree, after)).isEqualTo(Status.RUNNING);
    double halted = shoulder(rig);

    tree.halt();
    rig.bench.clock().advance(ofSeconds(5));

    assertThat(shoulder(rig)).isCloseTo(halted, within(0.04));
    assertThat(rig.robot.liveGoals()).isEmpty();
    assertThat(rig.bench.ros().liveGoals()).isEmpty();
  }

  @Test
  void aCancelAloneDoesNotStopTheSimulatedArm() {
    // No stop message goes with a goal that is said to move nothing.
    Tree tree = rig.bench.tree(MOVE.replace("/>", " moves_robot='false'/>"));
    rig.tickFor(tree, 1);

    tree.halt();
    rig.bench.clock().advance(ofSeconds(5));

    assertThat(rig.robot.goals(EXECUTE).get(0).cancelNanos()).isPresent();
    assertThat(shoulder(rig)).isEqualTo(2);
  }

  /** The first time is after the goal's acceptance, and before MoveIt hears a stop. */
  @ParameterizedTest
  @ValueSource(doubles = {0.05, 1})
  void aHaltStopsTheArmAndThenTheMessages(double after) {
    assertStopsAtAHalt(rig, MOVE, after);

    assertThat(rig.states(EXECUTE)).containsExactly(GoalState.ABORTED);
    assertThat(rig.robot.innerGoals()).singleElement().returns(GoalState.CANCELED, SeenGoal::state);
    assertThat(stops.messages()).hasSizeBetween(1, 4);
  }

  @ParameterizedTest
  @CsvSource({
    "HUMBLE, 0.1, ABORTED",
    "HUMBLE, 1, ABORTED",
    "JAZZY, 0.1, CANCELED",
    "JAZZY, 1, CANCELED"
  })
  void aGenericGoalToMoveActionStopsToo(Distro distro, double after, GoalState end) {
    try (Rig own = new Rig(distro)) {
      assertStopsAtAHalt(own, GENERIC.formatted(""), after);

      assertThat(own.states("move_action")).containsExactly(end);
    }
  }

  @Test
  void whatOnlyPlansOrEndsByItselfStopsNobodyElsesMove() {
    assertStopsAtAHalt(rig, GENERIC.formatted("goal.planning_options.plan_only='true'"), 0.1);
    assertThat(rig.run(MOVE)).isEqualTo(Status.SUCCESS);

    assertThat(rig.states("move_action")).hasSize(1);
    assertThat(stops.messages()).isEmpty();
  }

  @Test
  void aHaltWhileItPlansSendsNoGoal() {
    var planning = ServiceType.dynamic("moveit_msgs/srv/GetMotionPlan");
    var planner =
        rig.bench.service(planning, "left/plan_kinematic_path").delayReplies(ofSeconds(2));
    var executor = rig.bench.server(ExecuteTrajectory.TYPE, "left/" + EXECUTE);

    assertStopsAtAHalt(rig, MOVE.replace("/>", " action_name='left/execute_trajectory'/>"), 1);

    assertThat(planner.requests()).hasSize(1);
    assertThat(executor.goals()).isEmpty();
  }

  @Test
  void noGoalLeavesWhileItsStopWouldReachNobody() {
    var executor = rig.bench.server(ExecuteTrajectory.TYPE, "left/" + EXECUTE);
    Tree tree =
        rig.bench.tree(
            "<Sequence>"
                + PLAN
                + "<ExecutePlan plan='{plan}' action_name='left/execute_trajectory' error_msg='{why}'/></Sequence>");

    assertThat(rig.bench.run(tree)).isEqualTo(Status.FAILURE);

    assertThat(tree.blackboard().get("why", String.class).orElseThrow())
        .contains("nothing subscribes to /left/trajectory_execution_event");
    assertThat(executor.goals()).isEmpty();
  }

  @Test
  void theNextMovePlansFromWhereTheHaltedOneHasStoppedAndIsNotHitByItsStop() {
    // Halted before MoveIt hears a stop, the first move goes on for a moment.
    assertThat(
            rig.run(
                "<Fallback><Timeout msec='30'>"
                    + MOVE.replace("/>", " velocity_scaling='1'/>")
                    + "</Timeout>"
                    + BACK
                    + "</Fallback>"))
        .isEqualTo(Status.SUCCESS);

    assertThat(rig.states(EXECUTE)).containsExactly(GoalState.ABORTED, GoalState.SUCCEEDED);
    assertThat(shoulder(rig)).isEqualTo(-1);
  }

  @Test
  void oneMoveGroupExecutesForOneNodeAtATimeAndPlansForAny() {
    assertThat(
            rig.run(
                "<Parallel>" + MOVE + "<Delay delay_msec='500'>" + PLAN + "</Delay></Parallel>"))
        .isEqualTo(Status.SUCCESS);
    Tree tree =
        rig.bench.tree(
            "<Sequence>"
                + PLAN
                + "<Parallel>"
                + BACK
                + "<Delay delay_msec='500'><Inverter><ExecutePlan plan='{plan}' error='{second}'/></Inverter></Delay>"
                + "</Parallel></Sequence>");

    assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);

    assertThat(tree.blackboard().get("second")).contains("RESOURCE_BUSY");
    assertThat(stops.messages()).isEmpty();
  }

  @Test
  void theControllersGoalIsCancelledForAMoveGroupThatIsFrozen() {
    var controller = rig.bench.server(FollowJointTrajectory.TYPE, "left/arm");
    var executor = rig.bench.server(ExecuteTrajectory.TYPE, "left/" + EXECUTE);
    rig.bench.subscriber(MessageType.dynamic("std_msgs/String"), "left/trajectory_execution_event");
    var client = rig.robotContext.actionClient(FollowJointTrajectory.TYPE, "left/arm");
    executor.onGoal(goal -> client.asyncSendGoal(FollowJointTrajectory.Goal.builder().build()));
    Tree tree =
        rig.bench.tree(
            "<Sequence>"
                + PLAN
                + "<ExecutePlan plan='{plan}' action_name='left/execute_trajectory' inner_actions='arm'/></Sequence>");
    rig.tickFor(tree, 1);
    executor.freeze();

    tree.halt();
    rig.bench.clock().advance(ofMillis(1_200));

    assertThat(controller.goal(0).state()).isEqualTo(GoalState.CANCELED);
    executor.thaw();
  }

  private Status runWithAPause(Tree tree) {
    rig.tickFor(tree, 1);
    var unused = tree.pause();
    rig.tickFor(tree, 0.5);
    double paused = shoulder(rig);
    rig.tickFor(tree, 1);
    assertThat(shoulder(rig)).isEqualTo(paused).isNotZero();
    tree.resume();
    return rig.bench.run(tree);
  }

  @Test
  void aPausedMoveIsPlannedAgain() {
    assertThat(runWithAPause(rig.bench.tree(MOVE))).isEqualTo(Status.SUCCESS);

    assertThat(rig.states(EXECUTE)).containsExactly(GoalState.ABORTED, GoalState.SUCCEEDED);
    assertThat(shoulder(rig)).isEqualTo(2);
  }

  @Test
  void aPausedMoveInTheToolsFrameDoesNotGoFurtherAndItsNextStartDoes() {
    Tree tree = rig.bench.tree(RETREAT);

    assertThat(runWithAPause(tree)).isEqualTo(Status.SUCCESS);
    assertThat(shoulder(rig)).isCloseTo(-Math.acos(0.4 / 0.6), within(1e-6));

    assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);
    assertThat(shoulder(rig)).isCloseTo(-Math.acos(0.2 / 0.6), within(1e-6));
  }

  @Test
  void aPausedPlanIsNotExecutedAgain() {
    Tree tree =
        rig.bench.tree(
            "<Sequence>" + PLAN + "<ExecutePlan plan='{plan}' error='{error}'/></Sequence>");

    assertThat(runWithAPause(tree)).isEqualTo(Status.FAILURE);

    assertThat(tree.blackboard().get("error")).contains("INTERRUPTED");
    assertThat(rig.states(EXECUTE)).hasSize(1);
  }

  @Test
  void aCheckpointKeepsWhereAMoveInTheToolsFrameEnds() {
    Tree first = rig.bench.tree(RETREAT);
    rig.tickFor(first, 1);
    Progress executing = first.progress();
    first.halt();
    Tree second = rig.bench.tree(RETREAT);
    second.restore(executing);
    second.tick();
    Progress planning = second.progress();
    second.halt();
    Tree third = rig.bench.tree(RETREAT);

    third.restore(planning);

    assertThat(rig.bench.run(third)).isEqualTo(Status.SUCCESS);
    assertThat(shoulder(rig)).isCloseTo(-Math.acos(0.4 / 0.6), within(1e-6));
  }

  @Test
  void theExampleFoldsTheArmWheneverItIsHalted() {
    for (double after = 0.005; after < 4; after *= 1.3) {
      Tree tree = rig.bench.tree(Path.of("../examples/moveit.xml"), rig.bench.options());
      assertThat(rig.tickFor(tree, after)).isEqualTo(Status.RUNNING);

      tree.halt();
      while (tree.isCleaningUp()) {
        tree.tick();
        rig.bench.clock().advance(ofMillis(10));
      }

      assertThat(rig.robot.liveGoals()).isEmpty();
      assertThat(rig.robot.state().joints().values()).as("after %s s", after).containsOnly(0.0);
    }
  }
}
