package dev.belay.nav2;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.core.Diagnostic;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.msg.Distro;
import dev.belay.ros2.nodes.RosNodes;
import dev.belay.sim.kit.RosTestBench;
import dev.belay.sim.robot.SimulatedRobot;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** One node at a time commands each part of the robot. */
class ResourcesTest {
  private static final String DRIVE = "<NavigateToPose name='drive' goal='1;0;0'/>";
  private static final String SPIN = "<Spin spin_dist='0.5' error='{why}' error_msg='{words}'/>";
  private static final String ARM =
      "<FollowJointTrajectory joints='shoulder' positions='0.2' duration='1'/>";

  @RegisterExtension final RosTestBench bench = new RosTestBench(Distro.JAZZY);
  private final SimulatedRobot robot =
      SimulatedRobot.start(bench.context(bench.network().join("robot")));

  ResourcesTest() {
    Nav2Nodes.register(
        RosNodes.register(bench.registry(), bench.ros().interfaces()), bench.ros().interfaces());
  }

  private Tree under(String control, String... children) {
    return bench.tree("<" + control + ">" + String.join("", children) + "</" + control + ">");
  }

  @Test
  void theSecondNodeSendsNothingAndNamesTheFirst() {
    Tree tree = under("Parallel", DRIVE, "<ForceSuccess>" + SPIN + "</ForceSuccess>");

    assertThat(bench.run(tree)).isEqualTo(Status.SUCCESS);

    assertThat(robot.goals("spin")).isEmpty();
    assertThat(tree.blackboard().get("why")).contains("RESOURCE_BUSY");
    assertThat(tree.blackboard().get("words"))
        .get()
        .asString()
        .contains("/base is commanded by drive");
  }

  @Test
  void itHoldsAcrossTreesUntilTheNodeEnds() {
    Tree first = bench.tree(DRIVE);
    bench.tickFor(first, ofMillis(500));
    assertThat(bench.run(bench.tree(SPIN))).isEqualTo(Status.FAILURE);

    first.halt();
    bench.ros().awaitStops();

    assertThat(bench.run(bench.tree(SPIN))).isEqualTo(Status.SUCCESS);
  }

  @Test
  void aBranchThatTakesOverGetsItInTheSameTick() {
    Tree tree =
        bench.tree(
            "<ReactiveFallback><Sequence><ScriptCondition code='turn'/>"
                + SPIN
                + "</Sequence>"
                + DRIVE
                + "</ReactiveFallback>",
            bench.options().set("turn", false));
    bench.tickFor(tree, ofMillis(500));

    tree.blackboard().set("turn", true);

    assertThat(bench.run(tree)).isEqualTo(Status.SUCCESS);
    assertThat(robot.goals("spin")).hasSize(1);
    assertThat(tree.diagnostics()).isEmpty();
  }

  static Stream<Arguments> pairs() {
    return Stream.of(
        Arguments.of(
            "Parallel", DRIVE, "<Sequence><AlwaysSuccess/>" + SPIN + "</Sequence>", "/base"),
        Arguments.of("PipelineSequence", SPIN, DRIVE, "/base"),
        Arguments.of("ParallelAll", ARM, ARM, "follow_joint_trajectory"),
        Arguments.of("Parallel", DRIVE, ARM.replace("/>", " uses='arm; base'/>"), "/base"),
        Arguments.of("Sequence", DRIVE, SPIN, ""),
        Arguments.of("Parallel", DRIVE, ARM, ""),
        Arguments.of("Parallel", DRIVE, "<Wait wait_duration='1'/>", ""),
        Arguments.of("Parallel", DRIVE, SPIN.replace("/>", " uses='none'/>"), ""),
        Arguments.of("Parallel", DRIVE, SPIN.replace("/>", " action_name='/robot2/spin'/>"), ""),
        Arguments.of(
            "Parallel", DRIVE, "<RosAction action_name='spin' type='nav2_msgs/action/Spin'/>", ""));
  }

  @ParameterizedTest
  @MethodSource("pairs")
  void theLoaderWarnsOfBranchesThatCanOverlap(
      String control, String first, String second, String shared) {
    List<Diagnostic> warnings = under(control, first, second).diagnostics();

    assertThat(warnings)
        .hasSize(shared.isEmpty() ? 0 : 1)
        .allMatch(warning -> warning.toString().matches("(?s).*" + shared + ".*RESOURCE_BUSY.*"));
  }

  @Test
  void aNameThatIsNoneOfRosIsRefusedAtLoad() {
    assertThatThrownBy(() -> bench.tree(SPIN.replace("/>", " uses='left arm'/>")))
        .hasMessageContaining("left arm");
  }
}
