package dev.belay.ros2.halting;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.interfaces.example_interfaces.Fibonacci;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.Stage;
import org.junit.jupiter.api.Test;

/** A goal passes through the stages that docs/halting.md draws. */
class StageTest extends HaltingBench {
  @Test
  void aGoalThatIsSlowToStopPassesThroughThemAll() {
    GoalHandle<?, ?> goal =
        bench
            .ros()
            .actionClient(Fibonacci.TYPE, "late")
            .asyncSendGoal(Fibonacci.Goal.builder().build());
    assertThat(goal.stage()).isEqualTo(Stage.WAITING);

    bench
        .server(Fibonacci.TYPE, "late")
        .script()
        .acceptAfter(ofMillis(100))
        .runForever()
        .stopAfter(ofMillis(5000));

    assertThat(stageAfter(50, goal)).isEqualTo(Stage.SENT);
    assertThat(stageAfter(100, goal)).isEqualTo(Stage.RUNNING);
    var unused = goal.asyncCancel("a test");
    assertThat(goal.stage()).isEqualTo(Stage.STOPPING);
    assertThat(goal.release()).isFalse();
    assertThat(stageAfter(3100, goal)).isEqualTo(Stage.IN_DOUBT);
    assertThat(goal.release()).isTrue();
    assertThat(stageAfter(100, goal)).isEqualTo(Stage.RELEASED);
    assertThat(stageAfter(2000, goal)).isEqualTo(Stage.ENDED);
  }

  private Stage stageAfter(long millis, GoalHandle<?, ?> goal) {
    clock.advance(ofMillis(millis));
    return goal.stage();
  }
}
