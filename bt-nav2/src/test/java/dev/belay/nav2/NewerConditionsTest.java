package dev.belay.nav2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.interfaces.nav2_msgs.FollowPath;
import dev.belay.interfaces.nav2_msgs.GetCosts;
import dev.belay.interfaces.nav2_msgs.IsPathValid;
import dev.belay.interfaces.nav2_msgs.WaypointStatus;
import dev.belay.msg.Distro;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.transport.Qos;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The checks of odometry, costs and paths that Kilted and Lyrical added, with and without data. */
class NewerConditionsTest {
  @RegisterExtension final Rig rig = new Rig(Distro.LYRICAL);

  private final Consumer<String> wheels =
      rig.publisher("/wheels", "nav_msgs/Odometry", Qos.DEFAULT);

  private void reading(double seconds, String speed) {
    rig.at(
        seconds,
        () ->
            wheels.accept(
                "{header: {stamp: '%ss'}, twist: {twist: {linear: '%s;0;0'}}}"
                    .formatted(seconds, speed)));
  }

  @ParameterizedTest
  @CsvSource({"0.4, FAILURE", "-0.1, SUCCESS", "nan, SUCCESS"})
  void isStuckAfterAJolt(String speed, Status status) {
    Tree tree =
        rig.bench.tree(
            "<ReactiveFallback><IsStuck odom_topic='wheels'/><Sleep msec='500'/></ReactiveFallback>");
    reading(0.1, "0.5");
    reading(0.15, speed);

    assertThat(rig.tickFor(tree, 0.3))
        .isEqualTo(status == Status.SUCCESS ? status : Status.RUNNING);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      IsStuck odom_topic='none' | SUCCESS | NO_MESSAGE
      IsStopped odom_topic='none' | FAILURE | NO_MESSAGE
      CheckStopStatus odom_topic='wheels' | FAILURE | STALE
      CheckPoseOccupancy pose='1;0;0' service_name='none' | SUCCESS | SERVER_UNAVAILABLE
      RemoveInCollisionGoals input_goals='1;0;0' service_name='none' | FAILURE | SERVER_UNAVAILABLE
      ValidatePath path='0;0;0;1;0;0' service_name='none' | FAILURE | SERVER_UNAVAILABLE
      """)
  void withNoFreshDataItGivesItsCautiousAnswer(String node, Status status, String error) {
    Tree tree = rig.bench.tree("<" + node + " error='{error}'/>");
    reading(0.1, "0");

    assertThat(rig.bench.run(tree)).isEqualTo(status);
    assertThat(tree.blackboard().get("error")).contains(error);
  }

  @ParameterizedTest
  @ValueSource(strings = {"IsStopped", "CheckStopStatus"})
  void aStandstillMustLastAndThenHoldsAsAGuard(String id) {
    String check = "<" + id + " duration_stopped='500'/>";
    assertThat(
            rig.run("<ReactiveSequence>" + check + "<Wait wait_duration='2'/></ReactiveSequence>"))
        .isEqualTo(Status.SUCCESS);
    assertThat(rig.robot.goals("wait"))
        .singleElement()
        .satisfies(goal -> assertThat(goal.startNanos() / 1e9).isBetween(0.5, 0.7));

    assertThat(rig.run("<ReactiveSequence>" + check + "<Spin/></ReactiveSequence>"))
        .isEqualTo(Status.FAILURE);
  }

  @Test
  void aMoveBetweenTwoTicksIsNoStandstill() {
    Tree tree = rig.bench.tree("<IsStopped odom_topic='wheels'/>");
    reading(0.1, "0");
    reading(0.5, "0.2");
    reading(1.5, "0");
    assertThat(rig.tickFor(tree, 0.2)).isEqualTo(Status.RUNNING);

    rig.bench.clock().advance(Rig.seconds(2));

    assertThat(tree.tick()).isEqualTo(Status.FAILURE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      CheckPoseOccupancy pose='1;0;0' | FAILURE
      CheckPoseOccupancy pose='3.4;0;0' | SUCCESS
      CheckPoseOccupancy pose='3.4;0;0' use_footprint='false' | FAILURE
      CheckPoseOccupancy pose='3.4;0;0' use_footprint='false' cost_threshold='253' | SUCCESS
      CheckPoseOccupancy pose='0;moon;1;0;0;0;0;0;1' | SUCCESS
      ValidatePath path='0;0;0; 2;0;0' | SUCCESS
      ValidatePath path='0;0;0; 2;0;0; 3.7;0;0' | FAILURE
      ValidatePath path='0;0;0; 2;0;0; 3.7;0;0' max_lookahead_distance='3' | SUCCESS
      ValidatePath | FAILURE
      IsGoalNearby path='-5;0;0; 0;0;0; 0.9;0;0' | SUCCESS
      IsGoalNearby path='0;0;0; 2;0;0; 0.1;0;0' | FAILURE
      IsGoalNearby path='0;0;0; 2;0;0' proximity_threshold='2.5' | SUCCESS
      IsGoalNearby path='-5;0;0; -4;0;0; 0;0;0' max_robot_pose_search_dist='1.5' | FAILURE
      IsGoalNearby path='0;moon;0;0;0' | FAILURE
      IsGoalNearby | FAILURE
      InitialPoseReceived | FAILURE
      InitialPoseReceived initial_pose_received='true' | SUCCESS
      WouldARouteRecoveryHelp error_code='405' | SUCCESS
      WouldARouteRecoveryHelp error_code='402' | FAILURE
      IsWithinPathTrackingBounds tracking_feedback='{none}' | SUCCESS
      IsWithinPathTrackingBounds tracking_feedback='json:{position_tracking_error: 0.3}' max_error_right='0.1' | SUCCESS
      IsWithinPathTrackingBounds tracking_feedback='json:{position_tracking_error: -0.3}' max_error_right='0.1' | FAILURE
      IsWithinPathTrackingBounds tracking_feedback='json:{heading_tracking_error: -0.3}' max_error_heading='0.2' | FAILURE
      IsWithinPathTrackingBounds tracking_feedback='json:{position_tracking_error: nan}' | FAILURE
      """)
  void answers(String node, Status status) {
    assertThat(rig.run("<" + node + "/>")).isEqualTo(status);
  }

  @Test
  void theFirstPoseIsByDefaultAnEntry() {
    Tree tree =
        rig.bench.tree(
            "<InitialPoseReceived/>", rig.bench.options().set("initial_pose_received", "true"));
    assertThat(tree.tick()).isEqualTo(Status.SUCCESS);
  }

  @ParameterizedTest
  @CsvSource({"false, FAILURE", "true, SUCCESS"})
  void unknownSpaceIsOccupiedOnlyIfTheTreeSaysSo(boolean counts, Status status) {
    rig.bench.service(GetCosts.TYPE, "costs").respond(new GetCosts.Response(List.of(255f), true));

    assertThat(
            rig.run(
                "<CheckPoseOccupancy service_name='costs' pose='1;0;0' consider_unknown_as_obstacle='"
                    + counts
                    + "'/>"))
        .isEqualTo(status);
  }

  @Test
  void dropsOccupiedGoalsUnderAReactiveParentAndMarksThem() {
    Tree tree =
        rig.bench.tree(
            """
            <ReactiveSequence>
              <RemoveInCollisionGoals input_goals='{goals}' output_goals='{goals}'
                  input_waypoint_statuses='{statuses}' output_waypoint_statuses='{statuses}'/>
              <NavigateThroughPoses goals='{goals}'/>
            </ReactiveSequence>
            """,
            rig.bench.options().set("goals", "1;0;0; 3.7;0;0; 1;1;0"));

    assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);

    assertThat(Rig.places(tree, "goals")).containsExactly("1.0;0.0", "1.0;1.0");
    assertThat(rig.states("navigate_through_poses")).containsExactly(GoalState.SUCCEEDED);
    assertThat(tree.blackboard().getList("statuses", WaypointStatus.class).orElseThrow())
        .extracting(WaypointStatus::waypointStatus)
        .containsExactly(WaypointStatus.PENDING, WaypointStatus.SKIPPED, WaypointStatus.PENDING);
  }

  @Test
  void listsThePosesThatBlockAPath() {
    Tree tree =
        rig.bench.tree(
            "<ValidatePath path='0;0;0; 3.6;0;0; 3.8;0;0; 5;0;0' stop_at_first_collision='false' collision_poses='{hit}'/>");

    assertThat(rig.bench.run(tree)).isEqualTo(Status.FAILURE);
    assertThat(Rig.places(tree, "hit")).containsExactly("3.6;0.0", "3.8;0.0");
  }

  @Test
  void aPathsCheckPassesOnItsPortsAndBelievesNoFailedAnswer() {
    var planner =
        rig.bench
            .service(IsPathValid.TYPE, "check")
            .respond(new IsPathValid.Response(true, List.of(), false));

    assertThat(rig.run("<IsPathValid service_name='check' path='0;0;0'/>"))
        .isEqualTo(Status.FAILURE);
    assertThat(planner.requests().get(0).maxCost()).isEqualTo(253);

    rig.run(
        "<ValidatePath service_name='check' path='0;0;0' consider_unknown_as_obstacle='true' layer_name='static' footprint='[[1,1]]'/>");
    assertThat(planner.requests())
        .anySatisfy(
            sent ->
                assertThat(sent)
                    .isEqualTo(
                        new IsPathValid.Request(
                            sent.path(), 254, true, "static", "[[1,1]]", true, -1)));
  }

  @Test
  void aControllerThatFallsSilentIsOutOfBounds() {
    var controller = rig.bench.server(FollowPath.TYPE, "mute");
    controller.script().acceptAfter(Rig.seconds(4)).runForever();
    Tree tree =
        rig.bench.tree(
            """
            <ReactiveSequence>
              <IsWithinPathTrackingBounds tracking_feedback='{report}' error='{error}'/>
              <FollowPath action_name='mute' path='0;0;0;1;0;0' tracking_feedback='{report}'/>
            </ReactiveSequence>
            """);
    rig.at(6, () -> controller.goal(0).publishFeedback(FollowPath.Feedback.builder().build()));

    assertThat(rig.bench.run(tree)).isEqualTo(Status.FAILURE);

    assertThat(rig.now()).isCloseTo(9, within(0.1));
    assertThat(tree.blackboard().get("error")).contains("STALE");
  }
}
