package dev.belay.nav2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.interfaces.nav2_msgs.Route;
import dev.belay.interfaces.nav2_msgs.RouteNode;
import dev.belay.interfaces.nav_msgs.Path;
import dev.belay.msg.Distro;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.tf.Geometry;
import dev.belay.sim.robot.Box;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The route server's actions, and the nodes that work on what they give. */
class RouteNodesTest {
  @RegisterExtension final Rig rig = new Rig(Distro.LYRICAL);

  private static List<Integer> ids(Tree tree) {
    return tree.blackboard().get("route", Route.class).orElseThrow().nodes().stream()
        .map(RouteNode::nodeid)
        .toList();
  }

  @ParameterizedTest
  @EnumSource(Distro.class)
  void plansBetweenNodesOrPosesInEachDistribution(Distro distro) {
    try (var own = new Rig(distro)) {
      Map.of(
              "start_id='2' goal_id='4'", List.of(2, 3, 4),
              "goal='3;3;0'", List.of(1, 2),
              "goal='3;3;0' use_poses='true' start='-3;3;0' use_start='true'", List.of(4, 3, 2))
          .forEach(
              (ports, nodes) -> {
                Tree tree =
                    own.bench.tree("<ComputeRoute route='{route}' path='{path}' " + ports + "/>");
                assertThat(own.bench.run(tree)).isEqualTo(Status.SUCCESS);
                assertThat(ids(tree)).isEqualTo(nodes);
                assertThat(Geometry.length(tree.blackboard().get("path", Path.class).orElseThrow()))
                    .isCloseTo(2.5 * (nodes.size() - 1), within(1e-6));
              });
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ComputeRoute goal_id='2'",
        "ComputeRoute start_id='1' goal_id='70000'",
        "ComputeRoute goal='1;0;0' use_start='true'",
        "ComputeAndTrackRoute goal='nan;0;0'",
        "FollowObject pose_topic='{nobody}'",
        "FollowObject tracked_frame='{nobody}'",
        "FollowObject max_duration='-1'"
      })
  void badInputSendsNoGoal(String node) {
    rig.assertInvalidGoal(node);
  }

  @Test
  void warnsOfAStartThatWouldBeIgnored() {
    assertThat(rig.bench.tree("<ComputeRoute goal='1;0;0' start='0;0;0'/>").diagnostics())
        .singleElement()
        .asString()
        .contains("use_start");
  }

  @Test
  void aFailureLeavesNoOldRoute() {
    Tree tree =
        rig.bench.tree(
            "<ComputeRoute start_id='1' goal_id='3' route='{route}' error_code_id='{code}'/>");
    rig.robot.addObstacle(new Box(2, 1, 3, 1.5));
    assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);
    assertThat(ids(tree)).containsExactly(1, 8, 7, 6, 5, 4, 3);

    rig.robot.addObstacle(new Box(2, -1.5, 3, -1));
    assertThat(rig.bench.run(tree)).isEqualTo(Status.FAILURE);

    assertThat(ids(tree)).isEmpty();
    assertThat(tree.blackboard().get("code")).contains(405);
  }

  @Test
  void tracksARouteWhileAnotherNodeDrivesItAndTakesANewGoalAsAnUpdate() {
    Tree tree =
        rig.bench.tree(
            """
            <Parallel success_count='1'>
              <ComputeAndTrackRoute start_id='1' goal_id='{to}' route='{route}' path='{path}' last_node_id='{last}'
                  next_node_id='{next}' current_edge_id='{edge}' rerouted='{new}' execution_duration='{time}'/>
              <Sequence><Sleep msec='200'/><FollowPath path='{path}'/></Sequence>
            </Parallel>
            """,
            rig.bench.options().set("to", 8));
    rig.robot.shove(2.5, -1);
    assertThat(tree.diagnostics()).isEmpty();
    rig.tickFor(tree, 0.1);
    assertThat(ids(tree)).containsExactly(1, 8);
    assertThat(tree.blackboard().get("new")).contains(true);

    tree.blackboard().set("to", 3);
    rig.tickFor(tree, 5);
    assertThat(
            Stream.of("last", "next", "edge", "new")
                .map(key -> tree.blackboard().get(key).orElseThrow()))
        .containsExactly(1, 2, 12, false);

    assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);
    assertThat(rig.states("compute_and_track_route"))
        .containsExactly(GoalState.ABORTED, GoalState.SUCCEEDED);
    assertThat(ids(tree)).isEmpty();
    assertThat(tree.blackboard().get("time", Duration.class).orElseThrow())
        .isGreaterThan(Duration.ofSeconds(10));
  }

  @Test
  void turnsARouteIntoGoalsAndTakesTheFirstOfThem() {
    Tree tree =
        rig.bench.tree(
            """
            <Sequence>
              <ComputeRoute start_id='1' goal_id='2' route='{route}'/>
              <ExtractRouteNodesAsGoals route='{route}' goals='{all}'/>
              <AppendGoalPoseToGoals input_goals='{all}' goal_pose='4;4;0' output_goals='{all}'/>
              <GetNextFewGoals input_goals='{all}' num_goals='2' output_goals='{few}'/>
            </Sequence>
            """);

    assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);

    assertThat(Rig.places(tree, "all")).containsExactly("2.5;0.0", "2.5;2.5", "4.0;4.0");
    assertThat(Rig.places(tree, "few")).containsExactly("2.5;0.0", "2.5;2.5");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ExtractRouteNodesAsGoals route='{none}' goals",
        "AppendGoalPoseToGoals input_goals='1;0;0' output_goals",
        "GetNextFewGoals num_goals='2' output_goals",
        "GetNextFewGoals input_goals='1;0;0' num_goals='-1' output_goals"
      })
  void aListNodeFailsWithoutItsInput(String node) {
    Tree tree = rig.bench.tree("<" + node + "='{out}'/>");

    assertThat(rig.bench.run(tree)).isEqualTo(Status.FAILURE);
    assertThat(tree.blackboard().get("out")).isEmpty();
  }
}
