package dev.belay.benchmarks.core;

import dev.belay.core.Input;
import dev.belay.core.Leaf;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeRegistry;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.StatefulAction;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.core.TreeLoader;
import dev.belay.core.TreeOptions;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** The benchmark trees and their leaves. Each tick of such a tree visits every node once. */
final class BenchmarkTrees {
  private static final Input<Double> VALUE = Port.input("value", Double.class, "A number");

  private final TreeOptions options = TreeOptions.builder().set("x", 2.0).set("y", 3.0).build();
  private final TreeLoader loader =
      new TreeLoader(
          new NodeRegistry()
              .register(NodeType.condition("IsTrue", IsTrue::new))
              .register(NodeType.condition("IsPositive", IsPositive::new).withPorts(VALUE))
              .register(NodeType.action("Done", Done::new))
              .register(NodeType.action("Busy", Busy::new)));

  Tree fromText(String xml) {
    return loader.loadText(xml, options);
  }

  /** Loads a tree, and makes sure that it is the one whose size the benchmark divides by. */
  Tree fromResource(String name, int nodes, Status result) {
    try (InputStream in = BenchmarkTrees.class.getResourceAsStream("/trees/" + name + ".xml")) {
      Tree tree =
          fromText(new String(Objects.requireNonNull(in).readAllBytes(), StandardCharsets.UTF_8));
      if (tree.nodes().size() != nodes || tree.tick() != result) {
        throw new IllegalStateException(name + " is not the expected tree");
      }
      return tree;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static final class IsTrue extends Leaf {
    IsTrue(NodeConfig config) {
      super(config);
    }

    @Override
    protected Status tick() {
      return Status.SUCCESS;
    }
  }

  private static final class IsPositive extends Leaf {
    IsPositive(NodeConfig config) {
      super(config);
    }

    @Override
    protected Status tick() {
      return Status.of(read(VALUE) > 0);
    }
  }

  private static final class Done extends Leaf {
    Done(NodeConfig config) {
      super(config);
    }

    @Override
    protected Status tick() {
      return Status.SUCCESS;
    }
  }

  private static final class Busy extends StatefulAction {
    Busy(NodeConfig config) {
      super(config);
    }

    @Override
    protected Status onStart() {
      return Status.RUNNING;
    }

    @Override
    protected Status onRunning() {
      return Status.RUNNING;
    }

    @Override
    protected void onHalted() {}
  }
}
