package dev.belay.ros2.nodes;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.core.LoadException;
import dev.belay.core.NodeRegistry;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import dev.belay.ros2.text.MessageText;
import dev.belay.sim.kit.InMemoryTransport;
import dev.belay.sim.kit.ManualClock;
import dev.belay.sim.kit.RosTestBench;
import java.time.Duration;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A tree and a robot on an in-memory network, in virtual time. */
public abstract class NodeBench {
  public final Interfaces interfaces = Interfaces.bundled(Distro.JAZZY);
  @RegisterExtension public final RosTestBench bench = new RosTestBench(interfaces);
  public final ManualClock clock = bench.clock();
  public final InMemoryTransport robot = bench.network().join("robot");
  public final NodeRegistry registry = RosNodes.register(bench.registry(), interfaces);
  public Tree tree;

  /** Loads a tree whose root is {@code node}, on its second line. */
  public void load(String node) {
    tree = bench.tree("\n" + node);
  }

  void assertRefused(String node, String... causes) {
    assertThatThrownBy(() -> load(node))
        .isInstanceOf(LoadException.class)
        .hasMessageContaining(":2")
        .hasMessageContainingAll(causes);
  }

  public void pass(long millis) {
    clock.advance(Duration.ofMillis(millis));
  }

  /** Ticks every 10 ms until the tree ends or the time is up. */
  public Status tickFor(long millis) {
    return bench.tickFor(tree, Duration.ofMillis(millis));
  }

  public Object entry(String key) {
    return tree.blackboard().get(key).orElse(null);
  }

  Message message(String type, String text) {
    return MessageText.parse(interfaces.message(type), text);
  }
}
