package dev.belay.ros2.halting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Status;
import dev.belay.core.Tree;
import org.junit.jupiter.api.Test;

/** An application's own tick loop goes on while the exit hook closes the context. */
class ClosedContextTest extends HaltingBench {
  @Test
  void aTickAfterTheShutdownsHaltDoesNotStartTheMissionAgain() {
    Tree tree = running("<Nav/>");

    bench.ros().close();
    hooks.clear();

    assertThat(tree.tick()).isEqualTo(Status.IDLE);
    assertThat(hooks).isEmpty();
  }
}
