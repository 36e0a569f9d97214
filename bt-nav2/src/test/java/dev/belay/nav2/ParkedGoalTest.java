package dev.belay.nav2;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.interfaces.nav2_msgs.FollowPath;
import dev.belay.interfaces.nav2_msgs.Spin;
import dev.belay.msg.Distro;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.nodes.RosNodes;
import dev.belay.sim.kit.ScriptedGoal;
import dev.belay.sim.robot.Fault;
import dev.belay.sim.robot.SeenGoal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nav2's servers can park a goal that comes just after a result. */
class ParkedGoalTest {
  private static final String FOLLOW = "<FollowPath path='0;0;0; 0.5;0;0'/>";

  @RegisterExtension final Rig rig = new Rig(Distro.JAZZY);

  private static String twice(String node) {
    return "<Repeat num_cycles='2'>" + node + "</Repeat>";
  }

  @Test
  void aGoalKeepsClearOfTheLastResult() {
    assertThat(rig.run("<Repeat num_cycles='20'><Spin spin_dist='0.1'/></Repeat>"))
        .isEqualTo(Status.SUCCESS);

    assertThat(rig.states("spin")).hasSize(20).containsOnly(GoalState.SUCCEEDED);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        FOLLOW,
        "<NavigateToPose goal='0.5;0;0'/>",
        "<ComputePathToPose goal='0.5;0;0'/>",
        "<RosAction action_name='follow_path' type='nav2_msgs/action/FollowPath' goal.path='0;0;0; 0.5;0;0'/>"
      })
  void anAbsoluteGoalIsSentAgain(String node) {
    RosNodes.register(rig.bench.registry(), rig.bench.ros().interfaces());
    rig.robot.setFault(Fault.PARKING_GOALS, true);

    assertThat(rig.run(twice(node))).isEqualTo(Status.SUCCESS);

    assertThat(rig.robot.goals())
        .extracting(SeenGoal::state)
        .containsExactly(GoalState.SUCCEEDED, GoalState.ABORTED, GoalState.SUCCEEDED);
    assertThat(rig.now()).isLessThan(6);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "DriveOnHeading dist_to_travel='0.5' speed='0.4'",
        "NavigateToPose goal='0;base_link;0.5;0;0;0;0;0;1'"
      })
  void aRelativeMoveFailsAndIsNotRunAgain(String node) {
    rig.robot.setFault(Fault.PARKING_GOALS, true);
    Tree tree = rig.bench.tree(twice("<" + node + " error_msg='{why}'/>"));

    assertThat(rig.bench.run(tree)).isEqualTo(Status.FAILURE);

    assertThat(tree.blackboard().get("why", String.class).orElseThrow())
        .contains("has not started it");
    assertThat(rig.bench.ros().awaitStops()).isEmpty();
    rig.bench.clock().advance(ofSeconds(5));
    rig.assertAt(0.5, 0);
  }

  @Test
  void aParkedGoalThatIsHaltedEndsAndHoldsNothing() {
    rig.robot.setFault(Fault.PARKING_GOALS, true);

    assertThat(
            rig.run(
                "<Sequence>"
                    + FOLLOW
                    + "<ForceSuccess><Timeout msec='300'>"
                    + FOLLOW
                    + "</Timeout></ForceSuccess><Spin spin_dist='0.2'/></Sequence>"))
        .isEqualTo(Status.SUCCESS);

    assertThat(rig.states("follow_path")).startsWith(GoalState.SUCCEEDED, GoalState.CANCELED);
  }

  @Test
  void aServerThatNeverGivesFeedbackIsNotTakenForParked() {
    var spin = rig.bench.server(Spin.TYPE, "other_spin");
    spin.script().succeedAfter(ofSeconds(25));

    assertThat(rig.run(twice("<Spin action_name='other_spin' time_allowance='30'/>")))
        .isEqualTo(Status.SUCCESS);

    assertThat(spin.goals()).hasSize(2);
  }

  @Test
  void aScriptedNav2ServerParksToo() {
    var follow = rig.bench.server(FollowPath.TYPE, "other_path");
    follow.script().likeNav2().parkWithin(ofMillis(200)).succeedAfter(ofMillis(300));

    assertThat(rig.run(twice("<FollowPath action_name='other_path' path='0;0;0'/>")))
        .isEqualTo(Status.SUCCESS);

    assertThat(follow.goals())
        .extracting(ScriptedGoal::state)
        .containsExactly(GoalState.SUCCEEDED, GoalState.ABORTED, GoalState.SUCCEEDED);
  }
}
