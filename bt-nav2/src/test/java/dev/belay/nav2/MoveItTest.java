package dev.belay.nav2;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.belay.core.LoadException;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.interfaces.geometry_msgs.Quaternion;
import dev.belay.interfaces.moveit_msgs.ExecuteTrajectory;
import dev.belay.interfaces.moveit_msgs.MotionPlanRequest;
import dev.belay.interfaces.moveit_msgs.MoveItErrorCodes;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import dev.belay.msg.MessageType;
import dev.belay.msg.ServiceType;
import dev.belay.ros2.graph.Need;
import dev.belay.ros2.graph.Needs;
import dev.belay.ros2.text.MessageText;
import dev.belay.ros2.tf.Geometry;
import dev.belay.sim.kit.RosTestBench;
import dev.belay.sim.kit.ScriptedService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the MoveIt nodes ask for, and what they make of the answers. */
class MoveItTest {
  private static final String JOINTS = "group='arm' joints='shoulder;elbow;wrist' ";
  private static final String TOOL = "group='arm' link='tool' ";
  private static final String PLAN =
      "plan='json:{\"joint_trajectory\":{\"joint_names\":[\"a\"],\"points\":[{\"positions\":[0]}]}}' ";
  private static final ServiceType<Message, Message> PLANNING =
      ServiceType.dynamic("moveit_msgs/srv/GetMotionPlan");

  @RegisterExtension final Rig rig = new Rig(Distro.JAZZY);

  private void assertFails(String node, String error, String code, String words) {
    Tree tree =
        rig.bench.tree("<" + node + " error='{error}' error_msg='{why}' moveit_error='{code}'/>");

    assertThat(rig.bench.run(tree)).isEqualTo(Status.FAILURE);

    assertThat(tree.blackboard().get("why", String.class).orElseThrow()).contains(words);
    assertThat(tree.blackboard().snapshot())
        .containsEntry("error", error)
        .containsEntry("code", code);
    assertThat(rig.robot.innerGoals()).isEmpty();
  }

  private ScriptedService<Message, Message> otherPlanner(int code) {
    Message blank = rig.bench.ros().interfaces().service(PLANNING.name()).response().defaults();
    return rig.bench
        .service(PLANNING, "left/plan_kinematic_path")
        .respond(blank.with("motion_plan_response.error_code.val", code));
  }

  private MotionPlanRequest requestOf(String node) {
    try (var planner = otherPlanner(MoveItErrorCodes.TIMED_OUT)) {
      assertFails(
          node + " action_name='left/execute_trajectory'",
          "ABORTED",
          "TIMED_OUT",
          "error -6 TIMED_OUT");
      return MotionPlanRequest.TYPE.fromMessage(
          planner.requests().get(0).getMessage("motion_plan_request"));
    }
  }

  @ParameterizedTest
  @EnumSource
  void theExampleRunsInEachDistribution(Distro distro) {
    try (Rig own = new Rig(distro)) {
      Path file = Path.of("../examples/moveit.xml");

      assertThat(own.bench.run(own.bench.tree(file, own.bench.options())))
          .isEqualTo(Status.SUCCESS);

      assertThat(own.requests)
          .containsExactly(
              "plan_kinematic_path",
              "compute_fk",
              "plan_kinematic_path",
              "execute_trajectory",
              "gripper_cmd",
              "execute_trajectory",
              "gripper_cmd",
              "plan_kinematic_path",
              "execute_trajectory");
      assertThat(own.robot.state().joints().values()).containsOnly(0.0);
    }
  }

  @Test
  void aMoveToJointsIsSlowUnlessItIsToldOtherwise() {
    assertThat(rig.run("<MoveToJoints " + JOINTS + "positions='90deg;-1;0.5rad'/>"))
        .isEqualTo(Status.SUCCESS);

    assertThat(rig.robot.state().joints())
        .isEqualTo(Map.of("shoulder", Math.PI / 2, "elbow", -1.0, "wrist", 0.5));
    assertThat(rig.now()).as("at a tenth of 5 rad/s").isCloseTo(3.3, within(0.1));
  }

  /** Each is the arm with a right angle at the elbow. The base is turned left by another. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "frame='base_link' position='0.3;0.4;0.4' rpy='0;0;90deg'",
        "pose='0;base_link;0.3;0.4;0.4;0;0;5;5'",
        "frame='tool' position='-0.4;0.4;0' rpy='0;0;90deg'",
        "frame='map' position='-0.4;0.3;0.4' rpy='0;0;180deg'"
      })
  void aMoveToAPoseTakesAnyFrameThatMoveItKnows(String pose) {
    rig.run("<Spin spin_dist='90deg'/>");

    assertThat(rig.run("<MoveToPose " + TOOL + pose + "/>")).isEqualTo(Status.SUCCESS);

    assertThat(rig.robot.state().joints().get("shoulder")).isCloseTo(0, within(0.06));
    assertThat(rig.robot.state().joints().get("elbow")).isCloseTo(Math.PI / 2, within(0.06));
  }

  @Test
  void thePortsReachThePlannerOfTheActionsNamespace() {
    MotionPlanRequest request =
        requestOf(
            "MoveToJoints "
                + JOINTS
                + "positions='1;2;3' tolerance='1deg' velocity_scaling='0.5' acceleration_scaling='0.25'"
                + " planning_time='2' planning_attempts='3' pipeline_id='pilz' planner_id='PTP'");

    assertThat(request)
        .returns(0.5, MotionPlanRequest::maxVelocityScalingFactor)
        .returns(0.25, MotionPlanRequest::maxAccelerationScalingFactor)
        .returns(2.0, MotionPlanRequest::allowedPlanningTime)
        .returns(3, MotionPlanRequest::numPlanningAttempts)
        .returns("pilz", MotionPlanRequest::pipelineId)
        .returns("PTP", MotionPlanRequest::plannerId)
        .returns(true, sent -> sent.startState().isDiff());
    assertThat(request.goalConstraints().get(0).jointConstraints())
        .allMatch(
            joint ->
                joint.toleranceAbove() == Math.toRadians(1)
                    && joint.toleranceBelow() == Math.toRadians(1))
        .hasSize(3);
  }

  @Test
  void aPoseHasItsTolerancesAndTurnsAsInUrdf() {
    var goal =
        requestOf(
                "MoveToPose "
                    + TOOL
                    + "frame='world' position='1;2;3' rpy='90deg;0;90deg' position_tolerance='0.01' orientation_tolerance='2deg'")
            .goalConstraints()
            .get(0);

    assertThat(
            goal.positionConstraints().get(0).constraintRegion().primitives().get(0).dimensions())
        .containsExactly(0.01);
    var turn = goal.orientationConstraints().get(0);
    assertThat(turn.absoluteYAxisTolerance()).isEqualTo(Math.toRadians(2));
    assertThat(Geometry.angle(turn.orientation(), new Quaternion(0.5, 0.5, 0.5, 0.5)))
        .isLessThan(1e-6);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          Joints group='arm' joints='shoulder;elbow' positions='1;1'                | INVALID_GOAL | ""  | each joint of the group, shoulder;elbow;wrist
          Joints group='arm' joints='shoulder;elbow;wrst' positions='1;1;1'         | INVALID_GOAL | ""  | not shoulder;elbow;wrst
          Joints group='arm' joints='shoulder;elbow;wrist' positions='1;4;1'        | INVALID_GOAL | ""  | elbow at 3.1416, not 4.0000
          Joints group='arm' joints='shoulder;elbow;wrist' positions='1;nan;1'      | INVALID_GOAL | ""  | finite
          Joints group='arm' joints='shoulder;elbow;wrist' positions='1;1'          | INVALID_GOAL | ""  | 3 joints but 2 positions
          Joints group='{unset}' joints='shoulder' positions='1'                    | INVALID_GOAL | ""  | {unset}
          Joints group='leg' joints='knee' positions='1'                            | ABORTED | INVALID_GROUP_NAME | group leg
          Pose group='arm' link='tool' frame='base_link' position='2;0;0.4' rpy='0;0;0'    | ABORTED | NO_IK_SOLUTION | error -31
          Pose group='arm' link='tool' frame='tabel' position='0.5;0;0.4' rpy='0;0;0'      | ABORTED | FRAME_TRANSFORM_FAILURE | frame tabel
          Pose group='arm' link='tool' pose='0;base_link;0.5;0;0.4;0;0;0;0'                | INVALID_GOAL | "" | zero quaternion
          """)
  void aTargetThatWouldNotBeReachedMovesNothing(
      String node, String error, String code, String words) {
    assertFails("MoveTo" + node, error, code, words);
    assertFails("PlanTo" + node, error, code, words);
    assertThat(rig.robot.goals()).isEmpty();
  }

  @Test
  void aPlanThatEndsAwayFromThePoseIsNotExecuted() {
    Message blank = rig.bench.ros().interfaces().service(PLANNING.name()).response().defaults();
    String field = "motion_plan_response.trajectory";
    Message stretched =
        MessageText.parse(
            blank.getMessage(field).layout(),
            "json:{joint_trajectory: {joint_names: ['elbow'], points: [{positions: [0]}]}}");
    rig.bench
        .service(PLANNING, "careless")
        .respond(blank.with(field, stretched).with("motion_plan_response.error_code.val", 1));
    String node = "PlanToPose service_name='careless' frame='base_link' " + TOOL;

    assertFails(node + "position='0.6;0;0.4' rpy='0;0;0'", "INVALID_GOAL", "", "0.100 m");
    assertFails(node + "position='0.7;0;0.4' rpy='0;0;0.2'", "INVALID_GOAL", "", "0.200 rad");
    assertThat(rig.run("<" + node + "position='0.6;0;0.4' rpy='0;0;0' position_tolerance='0.1'/>"))
        .isEqualTo(Status.SUCCESS);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "velocity_scaling='0'", "velocity_scaling='50'", "velocity_scaling='nan'",
            "acceleration_scaling='-0.1'",
        "planning_time='5000'", "planning_time='0'", "planning_attempts='0'", "tolerance='0'"
      })
  void aSenselessSettingIsRefusedAtLoadOrElseWhenItIsRead(String setting) {
    String port = setting.substring(0, setting.indexOf('='));
    String node = "<MoveToJoints " + JOINTS + "positions='1;1;1' error='{error}' %s/>";
    assertThatThrownBy(() -> rig.bench.tree(node.formatted(setting))).hasMessageContaining(port);

    Tree tree = rig.bench.tree(node.formatted(port + "='{given}'"));
    tree.blackboard().set("given", setting.split("'", -1)[1]);

    assertThat(rig.bench.run(tree)).isEqualTo(Status.FAILURE);
    assertThat(tree.blackboard().get("error")).contains("INVALID_GOAL");
    assertThat(rig.requests).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "frame='a' position='0;0;0'", "pose='0;0;0' rpy='0;0;0'"})
  void aPoseNeedsExactlyOneOfItsForms(String ports) {
    assertThatThrownBy(() -> rig.bench.tree("<MoveToPose " + TOOL + ports + "/>"))
        .hasMessageContaining("either pose");
  }

  @Test
  void aFailedPlanningLeavesNoOlderPlanToExecute() {
    String plan = "<PlanToJoints " + JOINTS + "positions='%s' plan='{plan}'/>";
    Tree tree =
        rig.bench.tree(
            "<Sequence>%s<Inverter>%s</Inverter><ExecutePlan plan='{plan}' error='{error}'/></Sequence>"
                .formatted(plan.formatted("1;1;1"), plan.formatted("1;1;5")));

    assertThat(rig.bench.run(tree)).isEqualTo(Status.FAILURE);

    assertThat(tree.blackboard().get("error")).contains("INVALID_GOAL");
    assertThat(rig.robot.goals()).isEmpty();
  }

  @Test
  void anAbortGivesItsCodeByName() {
    assertFails("ExecutePlan " + PLAN, "ABORTED", "CONTROL_FAILED", "error -4 CONTROL_FAILED");
  }

  @ParameterizedTest
  @CsvSource({"-7, PREEMPTED", "0, UNDEFINED", "-1234, -1234"})
  void aSuccessWithAnotherCodeThanOneIsAFailure(int code, String name) {
    rig.bench.subscriber(MessageType.dynamic("std_msgs/String"), "left/trajectory_execution_event");
    rig.bench
        .server(ExecuteTrajectory.TYPE, "left/execute_trajectory")
        .script()
        .succeedAfter(
            ofMillis(50),
            new ExecuteTrajectory.Result(MoveItErrorCodes.builder().val(code).build()));

    assertFails(
        "ExecutePlan action_name='left/execute_trajectory' " + PLAN,
        "ABORTED",
        name,
        "the goal succeeded, but");
  }

  @Test
  void aSuccessWithNoPlanIsAFailure() {
    otherPlanner(MoveItErrorCodes.SUCCESS);

    assertFails(
        "PlanToJoints service_name='left/plan_kinematic_path' " + JOINTS + "positions='0;0;0'",
        "ABORTED",
        "",
        "is empty");
  }

  @Test
  void thePlannerHasItsPlanningTimeOnTopOfTheServerTimeout() {
    otherPlanner(MoveItErrorCodes.TIMED_OUT).delayReplies(ofSeconds(12));
    String node =
        "PlanToJoints service_name='left/plan_kinematic_path' " + JOINTS + "positions='0;0;0' ";

    assertFails(node, "RESPONSE_TIMEOUT", "", "10000 ms");
    assertFails(node + "planning_time='8'", "ABORTED", "TIMED_OUT", "group arm");
  }

  @Test
  void aLiveCheckLooksForAllThatAMoveNeeds() {
    Needs needs = new Needs();
    rig.bench.tree(
        "<MoveToPose " + TOOL + "pose='0;0;0'/>", rig.bench.options().service(Needs.class, needs));
    // The first look opens the endpoints.
    var unused = needs.list().stream().map(need -> need.look().get()).toList();
    rig.bench.clock().advance(ofMillis(100));

    assertThat(needs.list())
        .allMatch(need -> need.look().get() instanceof Need.Finding.Ready)
        .extracting(Need::name)
        .containsExactly(
            "/execute_trajectory",
            "/compute_fk",
            "/plan_kinematic_path",
            "/trajectory_execution_event");
  }

  @ParameterizedTest
  @ValueSource(strings = {"MoveToJoints", "PlanToJoints"})
  void aLayoutThatCannotScaleTheSpeedIsRefusedAtLoad(String id, @TempDir Path folder)
      throws IOException {
    Map<String, String> files =
        Map.of(
            "action/ExecuteTrajectory.action",
                "RobotTrajectory trajectory\n---\nMoveItErrorCodes error_code\n---\n",
            "msg/RobotTrajectory.msg", "trajectory_msgs/JointTrajectory joint_trajectory",
            "msg/MoveItErrorCodes.msg", "int32 val",
            "msg/RobotState.msg", "bool is_diff",
            "msg/MotionPlanRequest.msg",
                "string group_name\nRobotState start_state\nstring[] goal_constraints",
            "srv/GetMotionPlan.srv", "MotionPlanRequest motion_plan_request\n---\n");
    for (var file : files.entrySet()) {
      Path path = folder.resolve(file.getKey());
      Files.createDirectories(path.getParent());
      Files.writeString(path, file.getValue());
    }
    try (var bench =
        new RosTestBench(Interfaces.bundled(Distro.JAZZY).withPackage("moveit_msgs", folder))) {
      Nav2Nodes.register(bench.registry(), bench.ros().interfaces());

      assertThatThrownBy(() -> bench.tree("<" + id + " " + JOINTS + "positions='0;0;0'/>"))
          .isInstanceOf(LoadException.class)
          .hasMessageContaining("max_velocity_scaling_factor");
    }
  }
}
