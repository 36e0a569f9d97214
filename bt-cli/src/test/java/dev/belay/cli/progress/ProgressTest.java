package dev.belay.cli.progress;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.interfaces.example_interfaces.Fibonacci;
import dev.belay.interfaces.example_interfaces.Fibonacci.Goal;
import dev.belay.msg.Distro;
import dev.belay.ros2.action.SendOptions;
import dev.belay.sim.kit.RosTestBench;
import dev.belay.sim.kit.ServerScript.OnNewGoal;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ProgressTest {
  @RegisterExtension final RosTestBench bench = new RosTestBench(Distro.JAZZY);

  @Test
  void onlyTheLatestGoalsAbortIsCalledAFailure() {
    List<String> lines = new ArrayList<>();
    bench.ros().addGoalObserver(new Progress(lines::add, bench.clock()));
    bench
        .server(Fibonacci.TYPE, "path")
        .script()
        .onNewGoal(OnNewGoal.ABORT_OLD)
        .abortAfter(ofSeconds(1));
    var client = bench.ros().actionClient(Fibonacci.TYPE, "path");
    SendOptions oneSender = client.defaults();

    client.asyncSendGoal(Goal.builder().build(), oneSender);
    client.asyncSendGoal(Goal.builder().build(), oneSender);
    bench.clock().advance(ofSeconds(2));

    assertThat(lines)
        .extracting(line -> line.substring(line.indexOf("goal")))
        .containsExactly(
            "goal sent to /path",
            "goal sent to /path",
            "goal replaced by its update",
            "goal failed: ABORTED");
  }
}
