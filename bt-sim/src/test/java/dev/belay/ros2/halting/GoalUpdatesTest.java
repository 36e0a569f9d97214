package dev.belay.ros2.halting;

import static dev.belay.core.Status.FAILURE;
import static dev.belay.core.Status.RUNNING;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Status;
import dev.belay.core.Tree;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** A node that keeps updating its goal, as path following does, still notices trouble. */
class GoalUpdatesTest extends HaltingBench {
  private int order = 1;

  private Tree follower(String ports) {
    String xml = "<Nav order='{n}' error='{why}' " + ports + "/>";
    return running(xml, "n", order);
  }

  private Status update(Tree tree, Duration thenTickFor) {
    tree.blackboard().set("n", ++order);
    return bench.tickFor(tree, thenTickFor);
  }

  private Status updateForTenSeconds(Tree tree) {
    Status status = RUNNING;
    for (int i = 0; i < 50 && status == RUNNING; i++) {
      status = update(tree, ofMillis(200));
    }
    return status;
  }

  @Test
  void acceptedUpdatesDoNotPassForFeedback() {
    nav.script().likeNav2();
    Tree tree = follower("feedback_timeout='500'");

    assertThat(updateForTenSeconds(tree)).isEqualTo(FAILURE);

    assertThat(entry(tree, "why")).isEqualTo("FEEDBACK_TIMEOUT");
    assertThat(clock.elapsed()).isBetween(ofMillis(500), ofMillis(600));
  }

  @Test
  void feedbackOfAnyOfItsGoalsKeepsTheNodeRunning() {
    nav.script().likeNav2().feedbackEvery(ofMillis(100), Mover.feedback(1));
    Tree tree = follower("feedback_timeout='500'");

    assertThat(updateForTenSeconds(tree)).isEqualTo(RUNNING);
    tree.halt();
  }

  @Test
  void anUnansweredUpdateDoesNotSuspendTheFeedbackTimeout() {
    Tree tree = follower("feedback_timeout='500'");
    nav.freeze();

    assertThat(update(tree, ofSeconds(1))).isEqualTo(FAILURE);

    assertThat(entry(tree, "why")).isEqualTo("FEEDBACK_TIMEOUT");
    nav.thaw();
  }

  @Test
  void anUpdateThatWaitsForALostServerFailsWithItAndNeverLeaves() {
    Tree tree = follower("");
    nav.close();
    running(tree);

    assertThat(update(tree, ofSeconds(1))).isEqualTo(FAILURE);

    assertThat(entry(tree, "why")).isEqualTo("SERVER_LOST");
    nav.restart();
    clock.advance(ofSeconds(10));
    assertThat(nav.goals()).hasSize(1);
  }
}
