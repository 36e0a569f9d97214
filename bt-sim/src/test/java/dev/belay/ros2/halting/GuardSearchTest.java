package dev.belay.ros2.halting;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.transport.RosGraph;
import dev.belay.ros2.transport.Transport;
import dev.belay.sim.kit.InMemoryTransport;
import java.lang.reflect.Proxy;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** The first goal for another computer, whose robot guard may be slow to be found. */
class GuardSearchTest extends SupervisionBench {
  private final InMemoryTransport link = bench.network().join("mission");
  private final RosContext ros =
      RosContext.builder(acrossANetwork(link), bench.ros().interfaces())
          .scheduler(clock)
          .startupTimeout(Duration.ZERO)
          .closeAtExit(false)
          .build();
  private final Tree tree = bench.tree(NAV, bench.options().service(RosContext.class, ros));

  private static Transport acrossANetwork(Transport near) {
    RosGraph graph = replacing(RosGraph.class, near.graph(), "mayBeOnAnotherHost", true);
    return replacing(Transport.class, near, "graph", graph);
  }

  private static <T> T replacing(Class<T> type, T real, String name, Object answer) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (self, method, arguments) ->
                method.getName().equals(name) ? answer : method.invoke(real, arguments)));
  }

  @Test
  void aGuardThatIsFoundLateStillCoversTheFirstGoal() {
    bench.tickFor(tree, ofSeconds(2));
    assertThat(states(nav)).isEmpty();

    startGuard();
    bench.tickFor(tree, ofMillis(200));
    assertThat(states(nav)).containsExactly(GoalState.EXECUTING);
    link.disconnect();
    bench.tickFor(tree, ofSeconds(3));

    assertThat(states(nav)).containsExactly(GoalState.CANCELED);
    link.reconnect();
    assertThat(bench.run(tree)).isEqualTo(Status.FAILURE);
  }

  @Test
  void withNoGuardTheGoalIsSentWhenTheSearchIsOver() {
    bench.tickFor(tree, ofMillis(3_100));
    assertThat(states(nav)).isEmpty();

    bench.tickFor(tree, ofMillis(200));

    assertThat(states(nav)).containsExactly(GoalState.EXECUTING);
    tree.halt();
  }
}
