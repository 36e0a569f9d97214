package dev.belay.ros2.halting;

import static dev.belay.core.Status.SUCCESS;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Tree;
import dev.belay.ros2.action.GoalState;
import org.junit.jupiter.api.Test;

/** A reactive parent ticks its new branch before it halts the old one. */
class WaitForGoalsToStopTest extends HaltingBench {
  @Test
  void itWaitsForTheGoalOfTheBranchThatItsOwnReplaces() {
    nav.script().stopAfter(ofMillis(500));
    Tree tree =
        running(
            """
                <ReactiveFallback>
                  <Sequence><ScriptCondition code="there"/><WaitForGoalsToStop/></Sequence>
                  <Nav/>
                </ReactiveFallback>""",
            "there",
            false);

    tree.blackboard().set("there", true);

    assertThat(bench.run(tree)).isEqualTo(SUCCESS);
    assertThat(states(nav)).containsExactly(GoalState.CANCELED);
  }

  @Test
  void asAGuardItDoesNotHaltTheActionBehindIt() {
    nav.script().succeedAfter(ofSeconds(1));
    Tree tree = bench.tree("<ReactiveSequence><WaitForGoalsToStop/><Nav/></ReactiveSequence>");

    assertThat(bench.tickFor(tree, ofSeconds(2))).isEqualTo(SUCCESS);
    assertThat(states(nav)).containsExactly(GoalState.SUCCEEDED);
  }

  @Test
  void itDoesNotWaitForAGoalThatGoesOn() {
    Tree tree =
        bench.tree(
            """
            <Parallel success_count="1">
              <Nav/>
              <Sequence><Sleep msec="100"/><WaitForGoalsToStop/></Sequence>
            </Parallel>""");

    assertThat(bench.tickFor(tree, ofMillis(200))).isEqualTo(SUCCESS);
  }
}
