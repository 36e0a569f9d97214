package dev.belay.nav2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.interfaces.builtin_interfaces.Duration;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.nav2_msgs.ClearEntireCostmap;
import dev.belay.interfaces.nav2_msgs.ComputePathThroughPoses;
import dev.belay.interfaces.nav2_msgs.FollowObject;
import dev.belay.interfaces.nav2_msgs.FollowPath;
import dev.belay.interfaces.nav2_msgs.FollowWaypoints;
import dev.belay.interfaces.nav2_msgs.NavigateThroughPoses;
import dev.belay.interfaces.nav2_msgs.Spin;
import dev.belay.interfaces.nav2_msgs.Toggle;
import dev.belay.interfaces.nav_msgs.Goals;
import dev.belay.interfaces.nav_msgs.Path;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import dev.belay.nav2.support.Release;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.nodes.RosNodes;
import dev.belay.ros2.text.MessageText;
import dev.belay.ros2.transport.Qos;
import dev.belay.sim.kit.ScriptedGoal;
import dev.belay.sim.kit.ScriptedServer;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The same nodes in each distribution's layouts, and the ports that the later ones added. */
class DistributionsTest {
  private static final String NINE = "0;map;1;0;0;0;0;0;1; 0;map;1;1;0;0;0;0;1";

  private Rig rig;

  @AfterEach
  void leavesNothingRunning() {
    rig.close();
  }

  private void start(Distro distro) {
    rig = new Rig(distro);
    RosNodes.register(rig.bench.registry(), rig.bench.ros().interfaces());
  }

  /** Pauses a node for a second, so many seconds after its start. */
  private Status runWithAPause(String node, double seconds) {
    Tree tree =
        rig.bench.tree(
            "<PauseWhen><ScriptCondition code='held'/>" + node + "</PauseWhen>",
            rig.bench.options().set("held", false));
    rig.tickFor(tree, seconds);
    tree.blackboard().set("held", true);
    rig.tickFor(tree, 1);
    tree.blackboard().set("held", false);
    return rig.bench.run(tree);
  }

  static Stream<Object> formsOfGoals() {
    Interfaces kilted = Interfaces.bundled(Distro.KILTED);
    Message message = MessageText.parse(kilted.message("nav_msgs/Goals"), "1;0;0;1;1;0");
    Goals record = Goals.TYPE.fromMessage(message);
    return Stream.of(
        "1;0;0;1;1;0",
        NINE,
        "0;map; " + NINE,
        "json:['1;0;0', '1;1;0']",
        "json:{header: {frame_id: map}, goals: ['1;0;0', '1;1;0']}",
        message,
        record,
        record.goals());
  }

  @ParameterizedTest
  @MethodSource("formsOfGoals")
  void goalsInAnyFormReachEveryNodeAlike(Object goals) {
    start(Distro.KILTED);
    var navigator = rig.bench.server(NavigateThroughPoses.TYPE, "through");
    var follower = rig.bench.server(FollowWaypoints.TYPE, "each");
    navigator.script().succeedAfter(Rig.seconds(0.1));
    follower.script().succeedAfter(Rig.seconds(0.1));
    Tree tree =
        rig.bench.tree(
            """
            <Sequence>
              <NavigateThroughPoses action_name='through' goals='{goals}'/>
              <RosAction action_name='through' type='nav2_msgs/NavigateThroughPoses' goal.poses='{goals}'/>
              <FollowWaypoints action_name='each' goals='{goals}'/>
              <RosAction action_name='each' type='nav2_msgs/FollowWaypoints' goal.poses='{goals}'/>
            </Sequence>
            """,
            rig.bench.options().set("goals", goals));

    assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);

    List<PoseStamped> poses = navigator.goal(0).goal().posesKilted().goals();
    assertThat(poses)
        .extracting(pose -> pose.header().frameId() + pose.pose().position().y())
        .containsExactly("map0.0", "map1.0");
    assertThat(navigator.goal(1).goal()).isEqualTo(navigator.goal(0).goal());
    assertThat(follower.goals())
        .hasSize(2)
        .allSatisfy(sent -> assertThat(sent.goal().poses()).isEqualTo(poses));
  }

  @Test
  void aPoseThatLacksAPartIsNotReadAsAHeaderAndTwoPoses() {
    start(Distro.KILTED);
    assertThatThrownBy(() -> rig.bench.tree("<NavigateThroughPoses goals='0;map;1;2;0;0;0;1'/>"))
        .hasMessageContaining("these 8 values");
  }

  @ParameterizedTest
  @EnumSource(Distro.class)
  void resumesADriveThroughPosesWithThoseThatAreLeft(Distro distro) {
    start(distro);

    assertThat(runWithAPause("<NavigateThroughPoses goals='1;0;0; 3;0;0; 3;1;0'/>", 5))
        .isEqualTo(Status.SUCCESS);

    rig.assertAt(3, 1, 0);
    assertThat(rig.robot.goals("navigate_through_poses"))
        .extracting(seen -> Release.posesOf((NavigateThroughPoses.Goal) seen.goal()).size())
        .containsExactly(3, 2);
  }

  @ParameterizedTest
  @EnumSource(Distro.class)
  void resumesAPathFromWhereTheRobotIs(Distro distro) {
    start(distro);
    // It turns back, so the straight line to its end says nothing of what is left.
    String drive =
        "<Sequence><ComputePathThroughPoses goals='3;0;0; 0;1;0' path='{p}'/><FollowPath path='{p}'/></Sequence>";

    assertThat(runWithAPause(drive, 3)).isEqualTo(Status.SUCCESS);

    Path rest = ((FollowPath.Goal) rig.robot.goals("follow_path").get(1).goal()).path();
    assertThat(rest.poses().get(0).pose().position().x()).isCloseTo(1.1, within(0.15));
    assertThat(rig.closestTo(3, 0)).isLessThan(0.25);
  }

  @ParameterizedTest
  @EnumSource(Distro.class)
  void namesTheWaypointsThatItMissed(Distro distro) {
    start(distro);
    Tree tree =
        rig.bench.tree(
            "<FollowWaypoints goals='0.5;0;0; 3.7;0;0; 1;0;0' missed_waypoints='{missed}'/>");

    assertThat(rig.bench.run(tree)).isEqualTo(Status.FAILURE);
    assertThat(tree.blackboard().get("missed")).contains(List.of(1));
  }

  @ParameterizedTest
  @CsvSource({"JAZZY, 0, 0, 0", "KILTED, 0, 701, 107", "LYRICAL, 1, 701, 107"})
  void aGoalWithNoResultHasTheCodeOfItsDistribution(
      Distro distro, int rejected, int late, int lateController) {
    start(distro);
    rig.bench.server(Spin.TYPE, "no").script().reject(true);
    rig.bench.server(Spin.TYPE, "slow").script().acceptAfter(Rig.seconds(0.5));
    rig.bench.server(FollowPath.TYPE, "slower").script().acceptAfter(Rig.seconds(0.5));
    Tree tree =
        rig.bench.tree(
            """
            <Fallback>
              <Spin action_name='no' error_code_id='{a}'/>
              <Spin action_name='slow' server_timeout='100' error_code_id='{b}'/>
              <FollowPath action_name='slower' path='1;0;0' server_timeout='100' error_code_id='{c}'/>
            </Fallback>
            """);

    assertThat(rig.bench.run(tree)).isEqualTo(Status.FAILURE);
    assertThat(tree.blackboard().snapshot())
        .containsAllEntriesOf(Map.of("a", rejected, "b", late, "c", lateController));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Spin spin_dist='3'",
        "BackUp backup_dist='0.5' backup_speed='0.2'",
        "DriveOnHeading dist_to_travel='0.5' speed='0.2'"
      })
  void aMoveKeepsItsDisabledChecksAlsoWhenResumed(String node) {
    start(Distro.KILTED);

    assertThat(runWithAPause("<" + node + " disable_collision_checks='true'/>", 0.5))
        .isEqualTo(Status.SUCCESS);

    assertThat(rig.robot.goals())
        .hasSize(2)
        .allSatisfy(
            seen ->
                assertThat(seen.goal())
                    .hasFieldOrPropertyWithValue("disableCollisionChecks", true));
  }

  @Test
  void plansThroughViapointsAndHandsOnThePathHandler() {
    start(Distro.LYRICAL);

    assertThat(
            rig.run(
                """
            <Sequence>
              <PathHandlerSelector default_path_handler='Own' selected_path_handler='{handler}'/>
              <ComputePathToPose goal='2;0;0' viapoints='1;1;0' path='{path}'/>
              <FollowPath path='{path}' path_handler_id='{handler}'/>
            </Sequence>
            """))
        .isEqualTo(Status.SUCCESS);

    rig.assertAt(2, 0, 0);
    assertThat(rig.closestTo(1, 1)).isLessThan(0.25);
    assertThat(((FollowPath.Goal) rig.robot.goals("follow_path").get(0).goal()).pathHandlerId())
        .isEqualTo("Own");
  }

  @Test
  void saysHowFarAPartialPathGoes() {
    start(Distro.LYRICAL);
    rig.bench
        .server(ComputePathThroughPoses.TYPE, "partial")
        .script()
        .succeedAfter(
            Rig.seconds(0.1), ComputePathThroughPoses.Result.builder().lastReachedIndex(1).build());
    Tree tree =
        rig.bench.tree(
            "<ComputePathThroughPoses action_name='partial' goals='1;0;0;2;0;0;3;0;0' last_reached_index='{i}'/>");

    assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);
    assertThat(tree.blackboard().get("i")).contains(1);
  }

  @ParameterizedTest
  @CsvSource({"JAZZY, 2", "KILTED, 0"})
  void aHaltedPlanThroughPosesEmptiesThePathFromKiltedOn(Distro distro, int poses) {
    start(distro);
    Tree tree =
        rig.bench.tree(
            "<ComputePathThroughPoses goals='1;0;0' path='{p}'/>",
            rig.bench.options().set("p", "0;0;0;1;0;0"));

    tree.tick();
    tree.halt();

    assertThat(tree.blackboard().get("p", Path.class).orElseThrow().poses()).hasSize(poses);
  }

  @ParameterizedTest
  @CsvSource({"KILTED, robot_frame, 1", "LYRICAL, robot_base_frame, 3"})
  void aNegativeDistanceIsTheRestOfThePathFromLyricalOn(
      Distro distro, String framePort, int poses) {
    start(distro);
    String node =
        "<TruncatePathLocal input_path='-1;0;0; 0;0;0; 9;0;0; 20;0;0' distance_forward='-1' distance_backward='0' output_path='{p}' %s='%s'/>";
    Tree tree = rig.bench.tree(node.formatted(framePort, "base_footprint"));

    assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);
    assertThat(tree.blackboard().get("p", Path.class).orElseThrow().poses()).hasSize(poses);
    assertThat(rig.run(node.formatted(framePort, "hull"))).isEqualTo(Status.FAILURE);
  }

  @Test
  void goalsFromTheTopicReplaceTheMissionsUnlessTheyAreOlder() {
    start(Distro.KILTED);
    Consumer<String> topic = rig.publisher("/goals_update", "nav_msgs/Goals", Qos.DEFAULT);
    Tree tree =
        rig.bench.tree(
            "<GoalUpdater input_goals='{goals}' output_goals='{now}'><Sleep msec='9000'/></GoalUpdater>",
            rig.bench.options().set("goals", "5;map;1;0;0"));

    for (String[] step :
        new String[][] {
          {"4;map;2;0;0", "1.0;0.0"}, {"5;map;3;0;0", "3.0;0.0"}, {"6;map", "1.0;0.0"}
        }) {
      topic.accept(step[0]);
      rig.tickFor(tree, 0.1);
      assertThat(Rig.places(tree, "now")).as(step[0]).containsExactly(step[1]);
    }
  }

  @Test
  void aServiceThatSaysItFailedFailsItsNode() {
    start(Distro.LYRICAL);
    var costmap = rig.bench.service(ClearEntireCostmap.TYPE, "clear");
    var monitor =
        rig.bench
            .service(Toggle.TYPE, "collision_monitor/toggle")
            .respondWith(asked -> new Toggle.Response(asked.enable(), "busy"));
    Tree tree = rig.bench.tree("<ToggleCollisionMonitor enable='false' error_msg='{why}'/>");

    assertThat(rig.run("<ClearEntireCostmap service_name='clear' plugins='voxel;range'/>"))
        .isEqualTo(Status.FAILURE);
    assertThat(costmap.requests().get(0).plugins()).containsExactly("voxel", "range");
    assertThat(rig.run("<ToggleCollisionMonitor/>")).isEqualTo(Status.SUCCESS);
    assertThat(rig.bench.run(tree)).isEqualTo(Status.FAILURE);
    assertThat(tree.blackboard().get("why", String.class).orElseThrow()).contains("busy");
    assertThat(monitor.requests()).hasSize(2);
  }

  @Test
  void followsAnObjectForWhatIsLeftOfItsTimeAndHoldsTheBase() {
    start(Distro.LYRICAL);
    var server = rig.bench.server(FollowObject.TYPE, "follow_object");
    server
        .script()
        .succeedAfter(Rig.seconds(3))
        .feedbackEvery(
            Rig.seconds(0.1),
            FollowObject.Feedback.builder().followingTime(new Duration(2, 0)).build());

    assertThat(runWithAPause("<FollowObject tracked_frame='cart' max_duration='10'/>", 2))
        .isEqualTo(Status.SUCCESS);

    assertThat(server.goals())
        .extracting(ScriptedGoal::goal)
        .containsExactly(
            new FollowObject.Goal("dynamic_pose", "cart", new Duration(10, 0)),
            new FollowObject.Goal("dynamic_pose", "cart", new Duration(8, 0)));
    assertThat(rig.bench.tree("<Parallel><FollowObject/><Spin/></Parallel>").diagnostics())
        .singleElement()
        .asString()
        .contains("RESOURCE_BUSY");
  }

  @Test
  void cancelsAnotherTreesFollowing() {
    start(Distro.LYRICAL);
    // Not the bench's own, which take a cancel of another client's goal for a fault.
    try (var server =
        new ScriptedServer<>(
            () -> rig.bench.network().join("follower"),
            rig.bench.ros().interfaces(),
            rig.bench.clock(),
            FollowObject.TYPE,
            "/follow_object")) {
      server.script().runForever();
      rig.tickFor(rig.bench.tree("<FollowObject/>"), 0.5);

      assertThat(rig.run("<CancelFollowObject/>")).isEqualTo(Status.SUCCESS);
      assertThat(server.goal(0).state()).isEqualTo(GoalState.CANCELED);
    }
  }

  @Test
  void onlyASelectorsUsualKeyMayLackAWriter() {
    start(Distro.LYRICAL);
    String node = "<ComputePathToPose goal='1;0;0' planner_id='{%s}'/>";

    assertThat(rig.bench.tree(node.formatted("selected_planner")).diagnostics()).isEmpty();
    assertThat(rig.bench.tree(node.formatted("selected_planer")).diagnostics()).hasSize(1);
  }
}
