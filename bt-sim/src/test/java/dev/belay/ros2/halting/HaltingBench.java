package dev.belay.ros2.halting;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.interfaces.example_interfaces.Fibonacci;
import dev.belay.interfaces.example_interfaces.Fibonacci.Feedback;
import dev.belay.interfaces.example_interfaces.Fibonacci.Goal;
import dev.belay.interfaces.example_interfaces.Fibonacci.Result;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.ros2.action.ActionClient;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.action.HaltOutcome;
import dev.belay.sim.kit.Link;
import dev.belay.sim.kit.ManualClock;
import dev.belay.sim.kit.RosTestBench;
import dev.belay.sim.kit.ScriptedGoal;
import dev.belay.sim.kit.ScriptedServer;
import dev.belay.sim.kit.Service;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The nodes Nav and Arm, and a scripted server for each, in virtual time. */
public abstract class HaltingBench {
  static final Duration BUDGET = ofMillis(50);
  private static final Interfaces INTERFACES = Interfaces.bundled(Distro.HUMBLE);

  @RegisterExtension final RosTestBench bench = new RosTestBench(INTERFACES);
  final ManualClock clock = bench.clock();
  final ScriptedServer<Goal, Feedback, Result> nav = bench.server(Fibonacci.TYPE, "nav");
  final ScriptedServer<Goal, Feedback, Result> arm = bench.server(Fibonacci.TYPE, "arm");

  /** Such as "Nav.onStop", for all hooks but those of every tick. */
  final List<String> hooks = new ArrayList<>();

  HaltingBench() {
    BiConsumer<Mover, String> log =
        (node, hook) -> {
          if (!hook.equals("onWaiting") && !hook.equals("onFeedback")) {
            hooks.add(node.config().name() + "." + hook);
          }
        };
    bench
        .registry()
        .register(Mover.type("Nav", "nav", log))
        .register(Mover.type("Arm", "arm", log));
    EndOnTick.register(bench.registry());
  }

  /** A tree that has run for 100 ms, and still runs. */
  Tree running(String xml) {
    return running(bench.tree(xml));
  }

  /** The same, with an initial value on its blackboard. */
  Tree running(String xml, String key, Object value) {
    return running(bench.tree(xml, bench.options().set(key, value)));
  }

  Tree running(Tree tree) {
    assertThat(bench.tickFor(tree, ofMillis(100))).isEqualTo(Status.RUNNING);
    return tree;
  }

  /** A client of nav on another ROS node than the trees'. */
  ActionClient<Goal, Feedback, Result> otherClient() {
    return bench.context(bench.network().join("other")).actionClient(Fibonacci.TYPE, "nav");
  }

  static GoalHandle<?, ?> goalOf(Tree tree, String node) {
    return tree.nodes().stream()
        .filter(candidate -> candidate.config().name().equals(node))
        .findFirst()
        .flatMap(found -> ((Mover) found).lastGoal())
        .orElseThrow();
  }

  public static HaltOutcome outcomeOf(Tree tree, String node) {
    return goalOf(tree, node).haltOutcome().orElse(null);
  }

  static Object entry(Tree tree, String key) {
    return tree.blackboard().get(key).orElse(null);
  }

  Duration timeOf(Runnable work) {
    Duration start = clock.elapsed();
    work.run();
    return clock.elapsed().minus(start);
  }

  List<HaltOutcome> escalations() {
    clock.advance(Duration.ZERO);
    return bench.escalations().stream().map(RosTestBench.Escalation::outcome).toList();
  }

  public static List<GoalState> states(ScriptedServer<?, ?, ?> server) {
    return server.goals().stream().map(ScriptedGoal::state).toList();
  }

  static Duration firstCancelAt(ScriptedServer<?, ?, ?> server) {
    return server.requests(Service.CANCEL_GOAL).get(0).at();
  }

  /** Loses the messages that match, and delivers the others as usual. */
  void lose(Predicate<Link.Packet> lost) {
    bench
        .network()
        .setLink(p -> lost.test(p) ? Optional.empty() : Optional.of(Duration.ofNanos(100_000)));
  }

  static boolean isStatus(Link.Packet packet) {
    return packet.name().endsWith("/status");
  }
}
