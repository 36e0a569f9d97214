package dev.belay.nav2;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.interfaces.example_interfaces.Fibonacci;
import dev.belay.interfaces.nav2_msgs.FollowPath;
import dev.belay.interfaces.std_srvs.Trigger;
import dev.belay.msg.Distro;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.nodes.RosNodes;
import dev.belay.ros2.tf.Geometry;
import dev.belay.sim.kit.ServerScript;
import dev.belay.sim.robot.SeenGoal;
import java.time.Duration;
import java.util.List;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What each action does after a pause, seen from the simulated robot. */
class ResumingTest {
  @RegisterExtension final Rig rig = new Rig(Distro.JAZZY);

  private Tree tree;

  /** Runs nodes with a pause of two seconds from each of these moments. */
  private Status runPausedAt(String nodes, double... moments) {
    tree =
        rig.bench.tree(
            "<PauseWhen><ScriptCondition code='hold'/>" + nodes + "</PauseWhen>",
            rig.bench.options().set("hold", false));
    for (double moment : moments) {
      rig.at(moment, () -> tree.blackboard().set("hold", true));
      rig.at(moment + 1.9, () -> assertThat(rig.robot.liveGoals()).isEmpty());
      rig.at(moment + 2, () -> tree.blackboard().set("hold", false));
    }
    return rig.bench.run(tree);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<NavigateToPose goal='2;0;0'/>",
        "<FollowJointTrajectory joints='shoulder' positions='1' duration='2'/>",
        "<RosAction action_name='wait' type='nav2_msgs/Wait' goal.time='2s' resumable='true'/>"
      })
  void anAbsoluteGoalIsSentAgain(String node) {
    assertThat(runPausedAt(node, 1)).isEqualTo(Status.SUCCESS);

    List<SeenGoal> goals = rig.robot.goals();
    assertThat(goals)
        .extracting(SeenGoal::state)
        .containsExactly(GoalState.CANCELED, GoalState.SUCCEEDED);
    assertThat(goals.get(1).goal()).isEqualTo(goals.get(0).goal());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "RosAction action_name='wait' type='nav2_msgs/Wait' goal.time='2s'",
        "NavigateToPose goal='2;0;0' resumable='false'",
        "NavigateToPose goal='0;base_link;2;0;0;0;0;0;1'",
        "FollowWaypoints goals='1;0;0; 2;0;0' number_of_loops='1'",
        "FollowJointTrajectory trajectory='json:{\"joint_names\":[\"shoulder\"],\"points\":[{\"positions\":[1],\"time_from_start\":{\"sec\":1}},{\"positions\":[0],\"time_from_start\":{\"sec\":3}}]}'"
      })
  void anyOtherFailsAndSendsNothingMore(String node) {
    assertThat(runPausedAt("<" + node + " error='{error}'/>", 1)).isEqualTo(Status.FAILURE);

    assertThat(tree.blackboard().get("error")).contains("INTERRUPTED");
    assertThat(rig.robot.goals()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.3, 0.55, 0.8, 1.07, 1.5, 2.2, 2.63})
  void aSpinTurnsOnlyWhatIsLeft(double moment) {
    assertThat(runPausedAt("<Spin spin_dist='-2.5'/>", moment, moment + 2.6))
        .isEqualTo(Status.SUCCESS);

    assertThat(rig.pose().yaw()).isBetween(-2.52, -1.85);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.3, 0.55, 1.07, 2.2, 3.33})
  void aDriveGoesOnlyWhatIsLeft(double moment) {
    assertThat(
            runPausedAt("<DriveOnHeading dist_to_travel='1' speed='0.3'/>", moment, moment + 2.6))
        .isEqualTo(Status.SUCCESS);

    assertThat(rig.pose().x()).isBetween(0.88, 1.01);
  }

  @Test
  void backingUpGoesOnlyWhatIsLeft() {
    assertThat(runPausedAt("<BackUp backup_dist='0.3' backup_speed='0.1'/>", 1.5))
        .isEqualTo(Status.SUCCESS);

    assertThat(rig.pose().x()).isBetween(-0.305, -0.28);
  }

  @ParameterizedTest
  @ValueSource(strings = {"FollowWaypoints", "NavigateThroughPoses"})
  void posesThatWereReachedAreLeftOut(String id) {
    assertThat(runPausedAt("<" + id + " goals='0.3;0;0; 3;0;0'/>", 4)).isEqualTo(Status.SUCCESS);

    assertThat(rig.robot.goals().get(1).goal())
        .extracting("poses")
        .asInstanceOf(InstanceOfAssertFactories.LIST)
        .hasSize(1);
    rig.assertAt(3, 0);
  }

  @Test
  void aPathIsFollowedFromWhereTheRobotStopped() {
    assertThat(
            runPausedAt(
                "<Sequence><ComputePathToPose goal='3;0;0' path='{path}'/><FollowPath path='{path}'/></Sequence>",
                3))
        .isEqualTo(Status.SUCCESS);

    var rest = (FollowPath.Goal) rig.robot.goals("follow_path").get(1).goal();
    assertThat(rest.path().poses().get(0).pose().position().x()).isBetween(0.5, 2.0);
    rig.assertAt(3, 0);
  }

  @Test
  void aGoalThatSucceededBeforeItsCancelIsNotRepeated() {
    var pick = rig.bench.server(Fibonacci.TYPE, "/pick");
    pick.script()
        .succeedAfter(Duration.ofMillis(1100), new Fibonacci.Result(List.of(7)))
        .onCancel(ServerScript.OnCancel.REFUSE);

    assertThat(
            runPausedAt(
                "<RosAction action_name='pick' type='example_interfaces/Fibonacci' result.sequence='{got}'/>",
                1))
        .isEqualTo(Status.SUCCESS);

    assertThat(pick.goals()).hasSize(1);
    assertThat(tree.blackboard().get("got")).contains(List.of(7));
  }

  @Test
  void aResponseThatComesInAPauseIsKept() {
    var stock =
        rig.bench
            .service(Trigger.TYPE, "/stock")
            .respond(new Trigger.Response(true, ""))
            .delayReplies(Duration.ofMillis(1500));

    assertThat(runPausedAt("<RosService service_name='stock' type='std_srvs/Trigger'/>", 1))
        .isEqualTo(Status.SUCCESS);

    assertThat(stock.requests()).hasSize(1);
  }

  @Test
  void aConditionThatWouldNotPauseWithoutDataIsNamed() {
    String read =
        "<Sequence><RosReadTopic topic_name='estop' type='std_msgs/Bool' message.data='{pressed}'/><ScriptCondition code='pressed'/></Sequence>";
    String pause = "<PauseWhen>%s<Spin/></PauseWhen>";

    assertThat(rig.bench.tree(pause.formatted(read)).diagnostics().toString())
        .contains("would not pause the work");
    assertThat(rig.bench.tree(pause.formatted("<Inverter>" + read + "</Inverter>")).diagnostics())
        .isEmpty();
  }

  @BeforeEach
  void registerNodes() {
    RosNodes.register(rig.bench.registry(), rig.bench.ros().interfaces());
  }

  @Test
  void aPlanIsKeptThroughAPauseAndEmptiedByAHaltDuringIt() {
    Tree planning = rig.bench.tree("<ComputePathToPose goal='3;0;0' path='{path}'/>");
    planning.tick();
    var unused = planning.pause();
    planning.tick();
    assertThat(planning.blackboard().get("path")).isEmpty();

    planning.halt();

    assertThat(planning.blackboard().get("path")).contains(Geometry.NO_PATH);
  }
}
