package dev.belay.ros2.halting;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.core.NodeConfig;
import dev.belay.core.Status;
import dev.belay.core.TreeOptions;
import dev.belay.interfaces.example_interfaces.Fibonacci;
import dev.belay.interfaces.example_interfaces.Fibonacci.Feedback;
import dev.belay.interfaces.example_interfaces.Fibonacci.Goal;
import dev.belay.interfaces.example_interfaces.Fibonacci.Result;
import dev.belay.ros2.RosActionNode;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.transport.Transport;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Nodes on a transport that cannot carry feedback, as one revision of rcljava cannot. */
class FeedbackTest extends HaltingBench {
  private static final class Counter extends RosActionNode<Goal, Feedback, Result> {
    Counter(NodeConfig config) {
      super(config, Fibonacci.TYPE, "nav");
    }

    Counter(NodeConfig config, boolean needsFeedback) {
      super(config, Fibonacci.TYPE, "nav", needsFeedback);
    }

    @Override
    protected Goal goal() {
      return Goal.builder().build();
    }
  }

  private RosContext deaf() {
    Transport inner = bench.network().join("deaf");
    InvocationHandler handler =
        (self, method, arguments) ->
            method.getName().equals("whyUnsupported")
                ? Optional.of("it has none")
                : method.invoke(inner, arguments);
    var transport =
        (Transport)
            Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Transport.class}, handler);
    return RosContext.builder(transport, bench.ros().interfaces())
        .scheduler(clock)
        .closeAtExit(false)
        .build();
  }

  @Test
  void onlyANodeThatSaysItUsesNoneIsLoaded() {
    bench
        .registry()
        .register(RosActionNode.type("Silent", config -> new Counter(config)))
        .register(RosActionNode.type("Declared", config -> new Counter(config, false)));
    nav.script().succeedAfter(ofMillis(100));

    try (RosContext ros = deaf()) {
      TreeOptions.Builder options = bench.options().service(RosContext.class, ros);

      assertThatThrownBy(() -> bench.tree("<Silent/>", options))
          .hasMessageContainingAll("needs feedback, but it has none", "super constructor");
      assertThat(bench.run(bench.tree("<Declared/>", options))).isEqualTo(Status.SUCCESS);
    }
  }
}
