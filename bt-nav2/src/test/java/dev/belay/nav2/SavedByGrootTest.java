package dev.belay.nav2;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.msg.Distro;
import dev.belay.sim.robot.SeenGoal;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Groot writes every port of a node, and those that were left blank as "". */
class SavedByGrootTest {
  /** A node, the ports that its user filled in, and its children. */
  static Stream<String> nodes() {
    return Stream.of(
        "NavigateToPose|goal='1;0;0'|",
        "ComputePathToPose|goal='1;0;0' path='{path}'|",
        "Spin|server_name='spin'|",
        "BackUp|action_name='backup'|",
        "Wait||",
        "DockRobot|dock_pose='-0.5;0;3.14159'|",
        "FollowJointTrajectory|joints='elbow' positions='1' duration='1'|",
        "FollowJointTrajectory|trajectory='json:{joint_names:[elbow],points:[{positions:[1],time_from_start:\"1s\"}]}'|",
        "GripperCommand|position='0.02'|",
        "CancelSpin||",
        "ClearEntireCostmap|service_name='local_costmap/clear_entirely_local_costmap'|",
        "ReinitializeGlobalLocalization||",
        "IsBatteryLow|min_battery='0.2'|",
        "PlannerSelector|default_planner='GridBased' selected_planner='{planner}'|",
        "GoalReached|goal='0;0;0'|",
        "GetCurrentPose|current_pose='{pose}'|",
        "TruncatePathLocal|input_path='0;0;0;1;0;0' output_path='{path}'|",
        "RemovePassedGoals|input_goals='0;0;0;2;0;0' output_goals='{goals}'|",
        "WouldAControllerRecoveryHelp|error_code='105'|",
        "RateController||<AlwaysSuccess/>",
        "DistanceController||<AlwaysSuccess/>",
        "SpeedController||<AlwaysSuccess/>",
        "RecoveryNode||<Spin/><Wait/>",
        "RoundRobin||<Wait/>",
        "GoalUpdater|input_goal='1;0;0' output_goal='{goal}'|<AlwaysSuccess/>",
        "FollowPath|path='0;0;0;0.2;0;0'|",
        "ComputeRoute|goal='1;0;0' route='{route}'|",
        "FollowObject||",
        "ValidatePath|path='0;0;0;1;0;0'|",
        "IsGoalNearby|path='0;0;0;0.5;0;0'|",
        "IsStuck||",
        "CheckStopStatus||");
  }

  @ParameterizedTest
  @MethodSource("nodes")
  void blankPortsChangeNothing(String node) {
    assertThat(outcome(node, true)).isEqualTo(outcome(node, false));
  }

  private static List<Object> outcome(String node, boolean withBlanks) {
    String[] parts = node.split("\\|", -1);
    try (Rig rig = new Rig(Distro.JAZZY)) {
      String blanks =
          rig.bench.registry().find(parts[0]).orElseThrow().ports().stream()
              .map(port -> " " + port.name() + "='")
              .filter(start -> withBlanks && !(" " + parts[1]).contains(start))
              .distinct()
              .map(start -> start + "'")
              .collect(joining());
      Tree tree =
          rig.bench.tree(
              "<%1$s %2$s%3$s>%4$s</%1$s>".formatted(parts[0], parts[1], blanks, parts[2]));
      Status status = rig.bench.run(tree);
      List<Object> goals = rig.robot.goals().stream().map(SeenGoal::goal).toList();
      return List.of(status, goals, rig.requests, tree.blackboard().snapshot(), tree.diagnostics());
    }
  }

  @Test
  void aCancelNodeWithTwoNamesIsRefused() {
    try (Rig rig = new Rig(Distro.JAZZY)) {
      assertThatThrownBy(() -> rig.bench.tree("<CancelSpin action_name='a' server_name='b'/>"))
          .hasMessageContaining("gives both action_name and server_name");
    }
  }
}
