package dev.belay.nav2;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.interfaces.nav2_msgs.AssistedTeleop;
import dev.belay.interfaces.nav2_msgs.FollowWaypoints;
import dev.belay.interfaces.nav2_msgs.NavigateToPose;
import dev.belay.interfaces.nav_msgs.Odometry;
import dev.belay.msg.Distro;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.node.NavigationParameters;
import dev.belay.ros2.node.NodeParameters;
import dev.belay.ros2.node.RosArguments;
import dev.belay.ros2.nodes.RosNodes;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What Nav2's navigator does for its trees, and what its servers' results mean. */
class LikeTheNavigatorTest {
  private static final String AHEAD = "0;base_link;1;0;0;0;0;0;1";

  @RegisterExtension final Rig rig = new Rig(Distro.JAZZY);

  private Tree tree(String xml, String rosArguments) {
    var defaults = new NodeParameters(ofMillis(10), ofMillis(50), ofSeconds(3), false);
    NodeParameters parameters =
        RosArguments.parse(List.of(("--ros-args " + rosArguments).split(" ", -1)))
            .parameters(NodeName.of("belay"), defaults);
    return rig.bench.tree(
        xml, rig.bench.options().service(NavigationParameters.class, parameters.navigation()));
  }

  private static String replanning(String planner) {
    return "<PipelineSequence><RateController hz='1'>"
        + planner
        + "</RateController><FollowPath path='{path}'/></PipelineSequence>";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          <GetCurrentPose/>                                      | -p robot_base_frame:=hull | FAILURE
          <GetCurrentPose robot_base_frame='base_link'/>         | -p robot_base_frame:=hull | SUCCESS
          <GetCurrentPose/>                                      | -p global_frame:=earth    | FAILURE
          <GetCurrentPose global_frame='odom'/>                  | -p global_frame:=earth    | SUCCESS
          <RemovePassedGoals input_goals='0;0;0; 1;0;0'/>        | -p robot_base_frame:=hull | FAILURE
          <TruncatePathLocal input_path='0;0;0; 1;0;0'/>         | -p robot_base_frame:=hull | FAILURE
          <GoalReached goal='0.4;0;0'/>                          | -p goal_reached_tol:=0.5  | SUCCESS
          <GoalReached goal='0.4;0;0' tolerance='0.3'/>          | -p goal_reached_tol:=1    | FAILURE
          """)
  void aParameterAppliesUnlessAPortIsGiven(String xml, String arguments, Status status) {
    assertThat(rig.bench.run(tree(xml, arguments))).isEqualTo(status);
  }

  @Test
  void aLongTransformToleranceIsWaitedFor() {
    rig.bench.run(tree("<GetCurrentPose global_frame='earth'/>", "-p transform_tolerance:=8.0"));

    assertThat(rig.now()).isCloseTo(8, within(0.02));
  }

  @Test
  void theOdometryComesFromTheParametersTopic() {
    Publisher wheels =
        rig.bench
            .network()
            .join("wheels")
            .publisher(
                "/wheels", rig.bench.ros().interfaces().message(Odometry.TYPE.name()), Qos.DEFAULT);

    tree(
        "<SpeedController odom_topic='odom'><AlwaysSuccess/></SpeedController>",
        "-p odom_topic:=wheels");
    assertThat(wheels.peers()).isEmpty();
    tree("<SpeedController><AlwaysSuccess/></SpeedController>", "-p odom_topic:=wheels");
    assertThat(wheels.peers()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<ComputePathToPose goal='{goal}' path='{path}'/>",
        "<ComputePathToPose goal='" + AHEAD + "' path='{path}'/>",
        "<GoalUpdater input_goal='{goal}' output_goal='{now}'><ComputePathToPose goal='{now}' path='{path}'/></GoalUpdater>",
        "<Sequence><RemovePassedGoals input_goals='{goals}' output_goals='{goals}'/><ComputePathThroughPoses goals='{goals}' path='{path}'/></Sequence>"
      })
  void aGoalInTheRobotsFrameDoesNotRunAway(String planner) {
    Tree tree =
        rig.bench.tree(
            replanning(planner),
            rig.bench.options().setLiteral("goal", AHEAD).setLiteral("goals", AHEAD));

    assertThat(rig.tickFor(tree, 10)).isEqualTo(Status.SUCCESS);

    rig.assertAt(1, 0);
  }

  @ParameterizedTest
  @CsvSource({"goal, 1", "step, 2"})
  void theMissionsGoalIsFixedOnceAndAnyOtherEachTimeThatTheRobotSetsOut(String key, double x) {
    String leg = replanning("<ComputePathToPose goal='{" + key + "}' path='{path}'/>");
    Tree tree =
        rig.bench.tree(
            "<Repeat num_cycles='2'>" + leg + "</Repeat>",
            rig.bench.options().setLiteral(key, AHEAD));

    assertThat(rig.tickFor(tree, 20)).isEqualTo(Status.SUCCESS);

    assertThat(rig.pose().x()).isCloseTo(x, within(0.1));
  }

  @Test
  void aGoalInAFrameThatIsNotKnownIsNotSent() {
    rig.assertInvalidGoal("ComputePathToPose goal='0;camera;1;0;0;0;0;0;1'");
  }

  @Test
  void aNavigationThatArrivedSucceedsWhateverCodeIsLeftOver() {
    rig.bench
        .server(NavigateToPose.TYPE, "go")
        .script()
        .succeedAfter(ofSeconds(1), NavigateToPose.Result.builder().errorCode(208).build());
    Tree tree =
        rig.bench.tree("<NavigateToPose action_name='go' goal='1;0;0' error_code_id='{code}'/>");

    assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);

    assertThat(tree.blackboard().get("code")).contains(0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ComputePathToPose goal='50;0;0'",
        "NavigateToPose goal='50;0;0'",
        "RosAction action_name='navigate_to_pose' type='nav2_msgs/action/NavigateToPose' goal.pose='50;0;0'"
      })
  void aFailureNamesItsCode(String node) {
    RosNodes.register(rig.bench.registry(), rig.bench.ros().interfaces());
    Tree tree = rig.bench.tree("<" + node + " error_msg='{why}'/>");

    assertThat(rig.bench.run(tree)).isEqualTo(Status.FAILURE);

    assertThat(tree.blackboard().get("why", String.class).orElseThrow())
        .containsOnlyOnce("error 204 GOAL_OUTSIDE_MAP");
  }

  @ParameterizedTest
  @CsvSource({"false, SUCCESS", "true, FAILURE"})
  void anAbortEndsAssistedTeleopWellUnlessItIsARecovery(boolean recovery, Status status) {
    rig.bench.server(AssistedTeleop.TYPE, "assisted_teleop").script().abortAfter(ofSeconds(1));

    assertThat(rig.run("<AssistedTeleop is_recovery='" + recovery + "'/>")).isEqualTo(status);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "-1", "inf"})
  void anAllowanceCanBeNoLimit(String allowance) {
    assertThat(rig.run("<Spin spin_dist='25' time_allowance='" + allowance + "'/>"))
        .isEqualTo(Status.SUCCESS);
  }

  @Test
  void aRateOfZeroPlansOnce() {
    assertThat(
            rig.run(
                replanning("<ComputePathToPose goal='1;0;0' path='{path}'/>")
                    .replace("hz='1'", "hz='0'")))
        .isEqualTo(Status.SUCCESS);

    assertThat(rig.robot.goals("compute_path_to_pose")).hasSize(1);
  }

  @Test
  void aCancelReachesAServerWhoseClockIsAhead() {
    rig.bench.clock().advance(ofSeconds(40));
    Tree spinning = rig.bench.tree("<Spin spin_dist='100rad' time_allowance='0'/>");
    rig.tickFor(spinning, 1);
    try (RosContext behind =
        RosContext.builder(rig.bench.network().join("behind"), rig.bench.ros().interfaces())
            .scheduler(rig.bench.clock())
            .rosTime(() -> rig.bench.ros().rosTime().instant().minusSeconds(30))
            .build()) {
      Tree cancel =
          rig.bench.tree("<CancelSpin/>", rig.bench.options().service(RosContext.class, behind));

      assertThat(rig.bench.run(cancel)).isEqualTo(Status.SUCCESS);

      assertThat(rig.states("spin")).containsExactly(GoalState.CANCELED);
    }
  }

  @ParameterizedTest
  @CsvSource({"HUMBLE, SUCCESS", "JAZZY, FAILURE"})
  void theStandInsEndAnEmptyWaypointListAsNav2Does(Distro distro, Status status) {
    try (var own = new Rig(distro)) {
      RosNodes.register(own.bench.registry(), own.bench.ros().interfaces());
      own.bench.server(FollowWaypoints.TYPE, "scripted").script().likeNav2();

      for (String name : List.of("follow_waypoints", "scripted")) {
        assertThat(
                own.run(
                    "<RosAction action_name='"
                        + name
                        + "' type='nav2_msgs/action/FollowWaypoints'/>"))
            .isEqualTo(status);
      }
    }
  }
}
