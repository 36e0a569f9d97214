package dev.belay.cli.progress;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Tree;
import dev.belay.interfaces.example_interfaces.Fibonacci;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.nav2_msgs.FollowPath;
import dev.belay.interfaces.nav_msgs.Path;
import dev.belay.msg.Distro;
import dev.belay.nav2.Nav2Nodes;
import dev.belay.ros2.nodes.RosNodes;
import dev.belay.sim.kit.RosTestBench;
import dev.belay.sim.kit.ServerScript.OnNewGoal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ProgressTest {
  @RegisterExtension final RosTestBench bench = new RosTestBench(Distro.JAZZY);

  private final List<String> lines = new ArrayList<>();

  /** A tree that has run for a second, and whose goal for {@code work} goes on for ever. */
  private Tree start(String cleanup) {
    RosNodes.register(bench.registry(), bench.ros().interfaces());
    var progress = new Progress(lines::add, bench.clock());
    bench.ros().addGoalObserver(progress);
    bench.server(Fibonacci.TYPE, "work").script().runForever();
    String xml =
        """
        <TryFinally name="tidy">
          <PauseWhen name="battery">
            <ScriptCondition code="low"/>
            <Inverter>
              <RosAction name="drive" action_name="work" type="example_interfaces/action/Fibonacci" resumable="true"/>
            </Inverter>
          </PauseWhen>
          %s
        </TryFinally>
        """;
    Tree tree =
        bench.tree(xml.formatted(cleanup), bench.options().set("low", false).observer(progress));
    bench.tickFor(tree, ofSeconds(1));
    return tree;
  }

  private List<String> told() {
    bench.clock().advance(ofSeconds(1));
    return lines.stream()
        .map(line -> line.replaceFirst(".*? s  ", "").replaceAll("[0-9.]+ ms", "N ms"))
        .toList();
  }

  @Test
  void pauseResumeAndCleanupEachTakeOneLine() {
    Tree tree = start("<Sleep msec='500'/>");
    for (boolean low : List.of(true, false)) {
      tree.blackboard().set("low", low);
      bench.tickFor(tree, ofSeconds(1));
    }
    tree.halt();

    assertThat(told())
        .containsExactly(
            "drive: goal sent to /work",
            "battery: work paused (its condition held)",
            "drive: cancel sent N ms after the pause (battery: its condition held)",
            "drive: CANCELED, stop confirmed N ms after the pause",
            "battery: work resumed",
            "drive: goal sent to /work",
            "tidy: cleanup begins (HALTED)",
            "drive: cancel sent N ms after the halt (the tree was halted)",
            "drive: CANCELED, stop confirmed N ms after the halt",
            "tidy: cleanup finished");
  }

  @Test
  void pauseOfTheWholeTreeEndsByAResumeOrSilentlyByAHalt() {
    Tree tree = start("<AlwaysFailure/>");
    var first = tree.pause();
    bench.tickFor(tree, ofSeconds(1));
    tree.resume();
    bench.tickFor(tree, ofSeconds(1));
    var second = tree.pause();
    tree.tick();
    tree.close();

    assertThat(List.of(first, second)).allMatch(CompletableFuture::join);
    assertThat(told())
        .filteredOn(line -> !line.startsWith("drive"))
        .containsExactly(
            "Main is paused",
            "Main resumes",
            "Main is paused",
            "tidy: cleanup begins (SHUTDOWN)",
            "tidy: cleanup did not finish");
  }

  @Test
  void onlyTheLatestGoalsAbortIsCalledAFailure() {
    Nav2Nodes.register(bench.registry(), bench.ros().interfaces());
    bench.ros().addGoalObserver(new Progress(lines::add, bench.clock()));
    bench
        .server(FollowPath.TYPE, "follow_path")
        .script()
        .onNewGoal(OnNewGoal.ABORT_OLD)
        .abortAfter(ofSeconds(1));
    Tree tree =
        bench.tree("<FollowPath name='go' path='{path}'/>", bench.options().set("path", path(1)));
    bench.tickFor(tree, ofMillis(100));

    tree.blackboard().set("path", path(2));
    bench.run(tree);

    assertThat(told())
        .containsExactly(
            "go: goal sent to /follow_path",
            "go: goal sent to /follow_path",
            "go: goal replaced by its update",
            "go: goal failed: ABORTED");
  }

  private static Path path(int poses) {
    return Path.builder().poses(Collections.nCopies(poses, PoseStamped.builder().build())).build();
  }

  @Test
  void aSuccessIsNoHaltAlthoughTheServersBeneathAnswerLate() {
    RosNodes.register(bench.registry(), bench.ros().interfaces());
    bench.ros().addGoalObserver(new Progress(lines::add, bench.clock()));
    var inner = bench.server(Fibonacci.TYPE, "inner");
    var outer = bench.server(Fibonacci.TYPE, "outer");
    Tree tree =
        bench.tree(
            "<RosAction name='go' action_name='outer' type='example_interfaces/action/Fibonacci' inner_actions='inner'/>");
    bench.tickFor(tree, ofSeconds(1));

    inner.freeze();
    outer.goal(0).succeed(Fibonacci.Result.builder().build());
    bench.tickFor(tree, ofMillis(300));
    inner.thaw();

    assertThat(told()).containsExactly("go: goal sent to /outer", "go: goal succeeded");
  }

  @Test
  void aResumeIsToldOnlyIfTheTreeRuns() {
    var progress = new Progress(lines::add, bench.clock());
    progress.sayIfItRuns("Main resumes");
    assertThat(told()).isEmpty();

    bench.run(bench.tree("<AlwaysSuccess/>", bench.options().observer(progress)));

    assertThat(told()).containsExactly("Main resumes");
  }

  @Test
  void noTimeIsNegative() {
    new Progress(lines::add, bench.clock(), bench.clock().nanos() + 2_000_000).say("early");

    assertThat(lines).containsExactly("  0.000 s  early");
  }
}
