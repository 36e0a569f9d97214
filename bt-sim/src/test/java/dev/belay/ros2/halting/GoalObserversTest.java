package dev.belay.ros2.halting;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Tree;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A halt wakes no observer between its cancels, and they must still hear all of it. */
class GoalObserversTest extends HaltingBench {
  private final List<String> heard = new ArrayList<>();

  private Tree observedTree() {
    Tree tree = running("<Parallel><Nav/><Arm/></Parallel>");
    bench
        .ros()
        .addGoalObserver(
            (goal, event) -> heard.add(goal.action() + " " + event.getClass().getSimpleName()));
    return tree;
  }

  @Test
  void inOrderThoughTheSecondServerAnswersFirst() {
    Tree tree = observedTree();
    nav.freeze();

    tree.halt();

    assertThat(heard)
        .startsWith("/nav Stopping", "/nav CancelSent", "/arm Stopping", "/arm CancelSent")
        .contains("/arm Outcome");
    nav.thaw();
  }

  @Test
  void withinATenthOfASecondThoughNoServerAnswers() {
    Tree tree = observedTree();
    nav.freeze();
    arm.freeze();

    tree.halt();
    clock.advance(ofMillis(100).minus(BUDGET));

    assertThat(heard)
        .startsWith("/nav Stopping", "/nav CancelSent", "/arm Stopping", "/arm CancelSent");
    nav.thaw();
    arm.thaw();
  }
}
