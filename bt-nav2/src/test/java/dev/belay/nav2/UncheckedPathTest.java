package dev.belay.nav2;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.msg.Distro;
import dev.belay.ros2.action.GoalState;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A path changes while the robot follows it under {@code IsPathValid}. */
class UncheckedPathTest {
  private static final String PATH = "0;map;0;map;0;0;0;0;0;0;1;0;map;%s;0;0;0;0;0;1";
  private static final String CHECK = "<IsPathValid path='{path}'/>";
  private static final String FOLLOW = "<FollowPath path='{path}'/>";
  private static final String CHANGE = "<Script code='path := next'/>";
  private static final String LATER = "<Sequence><Sleep msec='500'/>" + CHANGE + "</Sequence>";

  @RegisterExtension final Rig rig = new Rig(Distro.JAZZY);

  static Stream<String> trees() {
    return Stream.of(
        // Before the condition's turn in that tick, and after it.
        "<Parallel>" + LATER + reactive(FOLLOW) + "</Parallel>",
        reactive("<Parallel>" + LATER + FOLLOW + "</Parallel>"),
        // As another node's first goal.
        reactive(
            "<Sequence><ForceSuccess><Timeout msec='500'>%s</Timeout></ForceSuccess>%s%s</Sequence>"
                .formatted(FOLLOW, LATER, FOLLOW)),
        // In a pipeline, which goes on while the condition waits.
        """
        <PipelineSequence>
          <RateController hz='2'><Sequence>
            <Script code='path := next' _skipIf='first'/><Script code='first := false'/>%s
          </Sequence></RateController>%s
        </PipelineSequence>"""
            .formatted(CHECK, FOLLOW));
  }

  private static String reactive(String work) {
    return "<ReactiveSequence>" + CHECK + work + "</ReactiveSequence>";
  }

  private Status run(String xml, double nextEnd) {
    Tree tree =
        rig.bench.tree(
            xml,
            rig.bench
                .options()
                .set("first", true)
                .set("path", PATH.formatted(1))
                .set("next", PATH.formatted(nextEnd)));
    return rig.bench.run(tree);
  }

  @ParameterizedTest
  @MethodSource("trees")
  void aPathIntoTheShelfIsNeverSent(String xml) {
    assertThat(run(xml, 3.7)).isEqualTo(Status.FAILURE);

    rig.bench.ros().awaitStops();
    assertThat(rig.states("follow_path")).containsExactly(GoalState.CANCELED);
  }

  @ParameterizedTest
  @MethodSource("trees")
  void aFreePathIsSentOnceItIsChecked(String xml) {
    assertThat(run(xml, 2)).isEqualTo(Status.SUCCESS);

    assertThat(rig.states("follow_path")).hasSize(2);
    rig.assertAt(2, 0);
  }
}
