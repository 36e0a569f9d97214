package dev.belay.nav2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.interfaces.control_msgs.FollowJointTrajectory;
import dev.belay.interfaces.control_msgs.JointJog;
import dev.belay.msg.Distro;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.transport.Qos;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** FollowJointTrajectory and GripperCommand. */
class ArmNodesTest {
  private static final String ARM = "follow_joint_trajectory";

  @RegisterExtension final Rig rig = new Rig(Distro.HUMBLE);

  @Test
  void theShortFormMovesTheJointsInItsTime() {
    assertThat(
            rig.run(
                "<FollowJointTrajectory joints='elbow; shoulder' positions='1; -0.5' duration='2'/>"))
        .isEqualTo(Status.SUCCESS);

    assertThat(rig.robot.state().joints())
        .isEqualTo(Map.of("shoulder", -0.5, "elbow", 1.0, "wrist", 0.0));
    assertThat(rig.now()).isCloseTo(2, within(0.1));
  }

  @Test
  void aWholeTrajectoryPassesEachPoint() {
    Tree tree =
        rig.bench.tree(
            """
            <FollowJointTrajectory trajectory='json:{"joint_names": ["lift"], "points": [
              {"positions": [1], "time_from_start": {"sec": 1}},
              {"positions": [0.2], "time_from_start": {"sec": 2}}]}'/>
            """);

    rig.tickFor(tree, 1);
    assertThat(rig.robot.state().joints().get("lift")).isCloseTo(1, within(0.05));
    assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);
    assertThat(rig.robot.state().joints()).containsEntry("lift", 0.2);
  }

  @Test
  void anglesTakeAUnitAndBareDegreesAreRefusedAtLoad() {
    String move = "<FollowJointTrajectory joints='shoulder;elbow' positions='%s' duration='1'/>";

    assertThat(rig.run(move.formatted("90deg; -1rad"))).isEqualTo(Status.SUCCESS);

    assertThat(rig.robot.state().joints())
        .containsEntry("shoulder", Math.PI / 2)
        .containsEntry("elbow", -1.0);
    assertThatThrownBy(() -> rig.bench.tree(move.formatted("90;0")))
        .hasMessageContaining("write 90deg");
  }

  /** The elbow needs 0.6 s for this move, and is given 0.2. */
  @ParameterizedTest
  @CsvSource({
    "'', 0",
    "path_tolerance='10deg', -4",
    "path_tolerance='0.1;2.5', 0",
    "path_tolerance='2.5;0.1', -4",
    "goal_time_tolerance='0.1', -5",
    "goal_time_tolerance='0.1' goal_tolerance='1.8', 0",
    "goal_time_tolerance='0.5', 0"
  })
  void aMoveThatIsTooQuickBreaksItsTolerances(String ports, int code) {
    Tree tree =
        rig.bench.tree(
            "<FollowJointTrajectory joints='shoulder;elbow' positions='0.1;3' duration='0.2' error_code_id='{code}' "
                + ports
                + "/>");

    assertThat(rig.bench.run(tree)).isEqualTo(Status.of(code == 0));
    assertThat(tree.blackboard().get("code")).contains(code);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "FollowJointTrajectory joints='a;b' positions='1' duration='1'",
        "FollowJointTrajectory joints='a' positions='1;2' duration='1'",
        "FollowJointTrajectory joints='a;b' positions='1;nan' duration='1'",
        "FollowJointTrajectory joints='a;a' positions='1;2' duration='1'",
        "FollowJointTrajectory joints='' positions='' duration='1'",
        "FollowJointTrajectory joints='a' positions='1' duration='0'",
        "FollowJointTrajectory joints='a' positions='1'",
        "FollowJointTrajectory trajectory='json:{\"joint_names\":[\"a\"]}'",
        "FollowJointTrajectory trajectory='json:{\"joint_names\":[\"a\"],\"points\":[{\"positions\":[1,2]}]}'",
        "FollowJointTrajectory trajectory='json:{\"joint_names\":[\"a\"],\"points\":[{\"positions\":[1]},{\"positions\":[2]}]}'",
        "FollowJointTrajectory joints='a;b' positions='1;2' duration='1' path_tolerance='1;2;3'",
        "FollowJointTrajectory joints='a' positions='1' duration='1' path_tolerance='-0.1'",
        "FollowJointTrajectory joints='a' positions='1' duration='1' goal_tolerance='nan'",
        "FollowJointTrajectory joints='a' positions='1' duration='1' goal_tolerance='{unset}'",
        "GripperCommand position='nan'",
        "GripperCommand position='0' halt_position='nan'",
        "GripperCommand position='0' halt_position='{unset}'"
      })
  void sendsNoGoalThatMakesNoSense(String node) {
    rig.assertInvalidGoal(node);
  }

  @Test
  void aSuccessWithAnErrorCodeIsAFailure() {
    rig.bench
        .server(FollowJointTrajectory.TYPE, "left")
        .script()
        .succeedAfter(Duration.ofSeconds(1), new FollowJointTrajectory.Result(-5, "too far off"));
    Tree tree =
        rig.bench.tree(
            "<FollowJointTrajectory action_name='left' joints='a' positions='1' duration='1'"
                + " error='{error}' error_msg='{why}' error_code_id='{code}'/>");

    assertThat(rig.bench.run(tree)).isEqualTo(Status.FAILURE);

    assertThat(tree.blackboard().snapshot())
        .containsEntry("error", "ABORTED")
        .containsEntry("code", -5);
    assertThat(tree.blackboard().get("why", String.class).orElseThrow())
        .contains("GOAL_TOLERANCE_VIOLATED", "too far off");
  }

  @Test
  void aHaltHoldsTheArmAndSendsOneZeroJog() {
    List<JointJog> jogs = new ArrayList<>();
    rig.robotContext
        .transport()
        .subscribe(
            "/jog",
            rig.robotContext.interfaces().message(JointJog.TYPE.name()),
            Qos.DEFAULT,
            (sender, message) -> jogs.add(JointJog.TYPE.fromMessage(message)));
    String move =
        "<FollowJointTrajectory joints='shoulder;elbow' positions='2;2' duration='2' halt_jog_topic='jog'/>";

    assertThat(rig.run("<Timeout msec='1000'>" + move + "</Timeout>")).isEqualTo(Status.FAILURE);
    rig.bench.clock().advance(Duration.ofSeconds(2));

    assertThat(rig.states(ARM)).containsExactly(GoalState.CANCELED);
    assertThat(rig.robot.state().joints().get("elbow")).isCloseTo(1, within(0.05));
    assertThat(jogs)
        .singleElement()
        .returns(List.of("shoulder", "elbow"), JointJog::jointNames)
        .returns(List.of(0.0, 0.0), JointJog::velocities);

    assertThat(rig.run(move)).isEqualTo(Status.SUCCESS);
    assertThat(jogs).as("a move that ends by itself needs no jog").hasSize(1);
  }
}
