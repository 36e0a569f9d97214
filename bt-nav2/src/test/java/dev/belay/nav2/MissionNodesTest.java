package dev.belay.nav2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.core.LoadException;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.interfaces.geometry_msgs.Point;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.nav2_msgs.Spin;
import dev.belay.msg.Distro;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.GoalState;
import dev.belay.sim.kit.ScriptedServer;
import dev.belay.sim.kit.ServerScript;
import dev.belay.sim.robot.Box;
import dev.belay.sim.robot.Fault;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The nodes that send the base somewhere, or stop it. */
class MissionNodesTest {
  @RegisterExtension final Rig rig = new Rig(Distro.JAZZY);

  private static String error(Tree tree) {
    return tree.blackboard().get("error", String.class).orElseThrow();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1;0.5;1.5708",
        "0;map;1;0.5;0;0;0;0.7071;0.7071",
        "json:{\"header\":{\"frame_id\":\"map\"},\"pose\":{\"position\":{\"x\":1,\"y\":0.5},\"orientation\":{\"z\":0.7071,\"w\":0.7071}}}"
      })
  void takesAPoseInEachFormFromThePortOrTheBlackboard(String pose) {
    assertThat(rig.run("<NavigateToPose goal='" + pose + "'/>")).isEqualTo(Status.SUCCESS);
    rig.assertAt(1, 0.5, 1.5708);
    assertThat(rig.run("<NavigateToPose goal='0;0;0'/>")).isEqualTo(Status.SUCCESS);

    Tree tree =
        rig.bench.tree("<NavigateToPose goal='{there}'/>", rig.bench.options().set("there", pose));

    assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);
    rig.assertAt(1, 0.5, 1.5708);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "NavigateToPose goal='0;map;1;0;0;0;0;0;0'",
        "NavigateToPose goal='nan;0;0'",
        "NavigateToPose goal='1;0;inf'",
        "NavigateToPose goal='json:{}'",
        "NavigateToPose goal='{unset}'",
        "NavigateToPose",
        "NavigateThroughPoses goals='1;0;0;2;nan;0'",
        "NavigateThroughPoses goals=''",
        "FollowWaypoints goals='1;0;0' goal_index='1'",
        "FollowWaypoints goals='1;0;0' number_of_loops='-1'",
        "ComputePathToPose goal='1;0;0' start='0;map;0;0;0;0;0;0;0'",
        "FollowPath path='0;map;0;map;nan;0;0;0;0;0;1'",
        "DockRobot dock_pose='0;map;1;0;0;0;0;0;0'",
        "Spin spin_dist='nan'",
        "Spin spin_dist='1e300rad'",
        "BackUp time_allowance='nan'",
        "DriveOnHeading speed='inf'",
        "Wait wait_duration='nan'"
      })
  void sendsNoGoalThatMakesNoSense(String node) {
    rig.assertInvalidGoal(node);
  }

  @Test
  void reportsTheServersErrorAndClearsItAfterASuccess() {
    Tree tree =
        rig.bench.tree(
            "<NavigateToPose goal='1;0;0' error='{error}' error_msg='{why}' error_code_id='{code}'/>");
    rig.robot.setFault(Fault.BLOCKED_PATH, true);

    assertThat(rig.bench.run(tree)).isEqualTo(Status.FAILURE);
    assertThat(error(tree)).isEqualTo("ABORTED");
    assertThat(tree.blackboard().get("code")).contains(105);
    assertThat(tree.blackboard().get("why", String.class).orElseThrow())
        .contains("105", "the path is blocked");

    rig.robot.setFault(Fault.BLOCKED_PATH, false);
    assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);
    assertThat(error(tree)).isEmpty();
    assertThat(tree.blackboard().get("code")).contains(0);
  }

  @ParameterizedTest
  @EnumSource(Distro.class)
  void drivesThroughPosesAndAroundANewObstacle(Distro distro) {
    try (var own = new Rig(distro)) {
      own.at(7, () -> own.robot.addObstacle(new Box(-0.2, 1.5, 0.2, 2.5)));

      assertThat(own.run("<NavigateThroughPoses goals='2;0;0;2;2;0;-2;2;0'/>"))
          .isEqualTo(Status.SUCCESS);

      own.assertAt(-2, 2, 0);
      assertThat(List.of(own.closestTo(2, 0), own.closestTo(2, 2))).allMatch(miss -> miss < 0.25);
      assertThat(own.track).allMatch(own.robot.map()::isFree);
      assertThat(own.now()).as("it did not go back to the first pose").isLessThan(27);
    }
  }

  @ParameterizedTest
  @EnumSource(Distro.class)
  void aMissedWaypointIsAFailureUnlessItIsAllowed(Distro distro) {
    try (var own = new Rig(distro)) {
      String node = "<FollowWaypoints goals='1;0;0; 3.7;0;0; 1;1;0' missed_waypoints='{missed}' ";
      Tree tree = own.bench.tree(node + "error='{error}'/>");

      assertThat(own.bench.run(tree)).isEqualTo(Status.FAILURE);

      assertThat(error(tree)).isEqualTo("ABORTED");
      assertThat(tree.blackboard().get("missed")).contains(List.of(1));
      assertThat(own.closestTo(1, 0)).isLessThan(0.06);
      own.assertAt(1, 1, 0);
      assertThat(own.run(node + "allow_missed='true'/>")).isEqualTo(Status.SUCCESS);
    }
  }

  @Test
  void loopsOfWaypointsAreRefusedOnHumbleWhichHasNone() {
    String node = "<FollowWaypoints goals='1;0;0;0;0;0' number_of_loops='1' error='{error}'/>";
    assertThat(rig.run(node)).isEqualTo(Status.SUCCESS);
    assertThat(rig.now()).as("four legs of a metre").isGreaterThan(4 / 0.4);

    try (var humble = new Rig(Distro.HUMBLE)) {
      assertThatThrownBy(() -> humble.bench.tree(node))
          .isInstanceOf(LoadException.class)
          .hasMessageContaining("has no number_of_loops");
      Tree tree =
          humble.bench.tree(
              "<Sequence><Script code='n := 1'/>" + node.replace("'1'", "'{n}'") + "</Sequence>");
      assertThat(humble.bench.run(tree)).isEqualTo(Status.FAILURE);
      assertThat(error(tree)).isEqualTo("INVALID_GOAL");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"dock_id='home'", "dock_pose='-0.5;0;3.14'"})
  void docksChargesAndUndocks(String dock) {
    rig.robot.setBattery(0.2);
    assertThat(rig.run("<IsBatteryCharging/>")).isEqualTo(Status.FAILURE);

    assertThat(rig.run("<DockRobot " + dock + "/>")).isEqualTo(Status.SUCCESS);
    assertThat(rig.robot.state().docked()).isTrue();
    assertThat(rig.run("<IsBatteryCharging/>")).isEqualTo(Status.SUCCESS);

    assertThat(rig.run("<UndockRobot/>")).isEqualTo(Status.SUCCESS);
    rig.assertAt(0, 0, Math.PI);
  }

  @Test
  void aDockThatIsNotThereGivesItsCode() {
    Tree tree =
        rig.bench.tree("<DockRobot dock_pose='2;2;0' success='{ok}' error_code_id='{code}'/>");

    assertThat(rig.bench.run(tree)).isEqualTo(Status.FAILURE);

    assertThat(tree.blackboard().snapshot()).containsEntry("ok", false).containsEntry("code", 904);
  }

  @Test
  void aCancelNodeStopsAnotherClientsGoalWhoseNodeThenFails() {
    RosContext other = rig.bench.context(rig.bench.network().join("other"));
    Tree theirs =
        rig.bench.tree(
            "<DriveOnHeading dist_to_travel='3' speed='0.4' error='{error}'/>",
            rig.bench.options().service(RosContext.class, other));
    assertThat(rig.tickFor(theirs, 1)).isEqualTo(Status.RUNNING);

    assertThat(rig.run("<CancelDriveOnHeading/>")).isEqualTo(Status.SUCCESS);

    assertThat(rig.robot.state().isStill()).as("it waited for the base to brake").isTrue();
    assertThat(rig.states("drive_on_heading")).containsExactly(GoalState.CANCELED);
    assertThat(rig.bench.run(theirs)).isEqualTo(Status.FAILURE);
    assertThat(error(theirs)).isEqualTo("CANCELED");
  }

  @ParameterizedTest
  @ValueSource(strings = {"CancelControl", "CancelSpin", "CancelBackUp", "CancelWait"})
  void aCancelNodeWithNothingToCancelSucceeds(String id) {
    assertThat(rig.run("<" + id + "/>")).isEqualTo(Status.SUCCESS);
  }

  @Test
  void aCancelNodeFailsWithAReasonWhenTheStopIsNotProved() {
    Tree tree = rig.bench.tree("<CancelSpin server_name='slow' error='{error}'/>");
    assertThat(rig.bench.run(tree)).isEqualTo(Status.FAILURE);
    assertThat(error(tree)).isEqualTo("SERVER_UNAVAILABLE");

    // Not the bench's own server, which counts a cancel of all clients' goals as a fault.
    var server =
        new ScriptedServer<>(
            () -> rig.bench.network().join("server"),
            rig.bench.ros().interfaces(),
            rig.bench.clock(),
            Spin.TYPE,
            "/slow");
    server.script().runForever().likeRclpy();
    rig.bench
        .context(rig.bench.network().join("other"))
        .actionClient(Spin.TYPE, "slow")
        .asyncSendGoal(Spin.Goal.builder().build());
    rig.bench.clock().advance(Duration.ofSeconds(1));
    server.freeze();
    assertThat(rig.bench.run(tree)).isEqualTo(Status.FAILURE);
    assertThat(error(tree)).isEqualTo("UNCONFIRMED");

    // rclpy's refusal looks like the answer of a server with no goals.
    server.thaw();
    assertThat(rig.bench.run(tree)).isEqualTo(Status.FAILURE);
    assertThat(error(tree)).isEqualTo("UNCONFIRMED");

    server.script().onCancel(ServerScript.OnCancel.REFUSE);
    assertThat(rig.bench.run(tree)).isEqualTo(Status.FAILURE);
    assertThat(error(tree)).isEqualTo("REFUSED");
    server.goal(0).abort(Spin.Result.builder().build());
  }

  @Test
  void plansFromAGivenStartSmoothsAndClearsCostmaps() {
    Tree tree =
        rig.bench.tree(
            """
            <Sequence>
              <ComputePathToPose start="1;1;0" goal="2;1;0" path="{path}"/>
              <SmoothPath unsmoothed_path="{path}" smoothed_path="{smooth}" was_completed="{done}"/>
              <GetPoseFromPath path="{smooth}" pose="{first}"/>
              <ClearCostmapAroundRobot service_name="local_costmap/clear_around_local_costmap"/>
              <ClearCostmapExceptRegion service_name="local_costmap/clear_except_local_costmap"/>
              <ClearCostmapAroundPose service_name="local_costmap/clear_around_pose_local_costmap" pose="{first}"/>
            </Sequence>
            """);

    assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);

    assertThat(tree.blackboard().get("first", PoseStamped.class).orElseThrow().pose().position())
        .isEqualTo(new Point(1, 1, 0));
    assertThat(tree.blackboard().snapshot())
        .containsEntry("done", true)
        .containsEntry("number_recoveries", 3);
  }
}
