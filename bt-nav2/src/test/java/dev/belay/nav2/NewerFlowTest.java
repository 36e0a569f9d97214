package dev.belay.nav2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.msg.Distro;
import dev.belay.ros2.nodes.RosNodes;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The controls that Lyrical added or changed. */
class NewerFlowTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      KILTED | <RoundRobin>[a S][b S]</RoundRobin> | a:S b:S a:S b:S
      LYRICAL | <RoundRobin>[a S][b S]</RoundRobin> | a:S b:F a:S b:F
      LYRICAL | <RoundRobin wrap_around='true'>[a S][b S]</RoundRobin> | a:S b:S a:S b:S
      JAZZY | <RoundRobin wrap_around='false'>[a S][b F][c RF]</RoundRobin> | a:S bc:R c:F a:S
      LYRICAL | <RoundRobin>[a K][b K]</RoundRobin> | ab:K ab:K ab:K ab:K
      LYRICAL | <NonblockingSequence>[a RRS][b S][c RS]</NonblockingSequence> | abc:R abc:R abc:S abc:S
      LYRICAL | <NonblockingSequence>[a R][b SF][c R]</NonblockingSequence> | abc:R abAC:F abA:F abA:F
      LYRICAL | <NonblockingSequence>[a K][b KRS]</NonblockingSequence> | ab:K ab:R ab:S ab:S
      LYRICAL | <PersistentSequence current_child_idx='{i}'>[a S][b RFS][c S]</PersistentSequence> | ab:R b:F abc:S abc:S
      """)
  void ticksItsChildrenAsNav2Does(Distro distro, String xml, String ticks) {
    var scripted = new Scripted(distro);
    assertThat(scripted.ticks(scripted.tree(xml), 4)).isEqualTo(ticks);
  }

  @Test
  void aPersistentSequenceKeepsItsPlaceThroughAHaltAndFollowsItsKey() {
    var scripted = new Scripted(Distro.LYRICAL);
    Tree tree =
        scripted.tree(
            "<PersistentSequence current_child_idx='{i}'>[a S][b R][c R]</PersistentSequence>");
    assertThat(scripted.ticks(tree, 1)).isEqualTo("ab:R");

    tree.halt();
    assertThat(scripted.ticks(tree, 1)).isEqualTo("b:R");

    tree.blackboard().set("i", 2);
    assertThat(scripted.ticks(tree, 1)).isEqualTo("Bc:R");
    assertThatThrownBy(
            () ->
                scripted.tree(
                    "<PersistentSequence current_child_idx='0'>[a S]</PersistentSequence>"))
        .hasMessageContaining("needs a key");
  }

  @Nested
  class PauseResume {
    private static final String START =
        "<PauseResumeController pause_service_name='hold' resume_service_name='go'>";
    private static final String END = "</PauseResumeController>";

    @RegisterExtension final Rig rig = new Rig(Distro.LYRICAL);

    /** Calls a service from a tree of its own, and gives the other tree some time. */
    private Object call(Tree tree, String service) {
      RosNodes.register(rig.bench.registry(), rig.bench.ros().interfaces());
      Tree operator =
          rig.bench.tree(
              "<RosService type='std_srvs/Trigger' service_name='"
                  + service
                  + "' response.success='{ok}'/>");
      assertThat(rig.tickFor(operator, 0.05)).isEqualTo(Status.RUNNING);
      rig.tickFor(tree, 0.1);
      rig.bench.run(operator);
      return operator.blackboard().get("ok").orElseThrow();
    }

    @Test
    void stopsTheRobotAndRunsEachOfItsOtherChildrenInItsTurn() {
      Tree tree =
          rig.bench.tree(
              START
                  + """
          <PersistentSequence current_child_idx='{i}'><Spin spin_dist='0.2'/><NavigateToPose goal='2;0;0'/></PersistentSequence>
          <Script code="paused := log"/>
          <Sequence><Sleep msec='500'/><Script code="log += ' pausing'"/></Sequence>
          <Script code="log += ' resuming'"/>
          """
                  + END,
              rig.bench.options().set("log", "start"));
      rig.tickFor(tree, 2);
      assertThat(call(tree, "go")).isEqualTo(false);

      assertThat(call(tree, "hold")).isEqualTo(true);
      assertThat(rig.tickFor(tree, 2)).isEqualTo(Status.RUNNING);
      assertThat(rig.robot.liveGoals()).isEmpty();
      assertThat(tree.blackboard().get("paused")).contains("start pausing");
      assertThat(call(tree, "hold")).isEqualTo(false);

      assertThat(call(tree, "go")).isEqualTo(true);
      assertThat(rig.bench.run(tree)).isEqualTo(Status.SUCCESS);
      assertThat(tree.blackboard().get("log")).contains("start pausing resuming");
      assertThat(rig.requests).containsExactly("spin", "navigate_to_pose", "navigate_to_pose");
      rig.assertAt(2, 0, 0);
    }

    @Test
    void aPauseBeforeItsFirstTickLetsNoGoalLeave() {
      Tree tree = rig.bench.tree(START + "<Spin/>" + END);

      assertThat(call(tree, "hold")).isEqualTo(true);

      assertThat(rig.tickFor(tree, 1)).isEqualTo(Status.RUNNING);
      assertThat(rig.requests).isEmpty();
    }

    @Test
    void failsWithAChildThatRunsForThePause() {
      Tree tree =
          rig.bench.tree(
              START
                  + "<Spin/><AlwaysSuccess/><Sequence><Sleep msec='500'/><AlwaysFailure/></Sequence>"
                  + END);
      call(tree, "hold");

      assertThat(rig.bench.run(tree)).isEqualTo(Status.FAILURE);
    }
  }
}
