package dev.belay.core;

import dev.belay.core.text.Wording;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Refuses, at load, a {@code catch_on_halt} whose last child needs more than the one tick that it
 * gets.
 */
final class HaltCatchCheck {
  private static final String PORT = "catch_on_halt";
  private static final String REMEDY = "use TryFinally, whose cleanup runs to its end after a halt";

  private HaltCatchCheck() {}

  static void run(List<Node> nodes) {
    for (Node node : nodes) {
      if (StockNodes.idOf(node).equals("TryCatch") && node.children.length > 1) {
        check(node.config, node.children[node.children.length - 1]);
      }
    }
  }

  private static void check(NodeConfig config, Node last) {
    boolean catches = Objects.equals(valueOf(config, PORT), true);
    if (!catches && !config.keys().containsKey(PORT)) {
      return;
    }
    Node sure = find(last, HaltCatchCheck::lasts);
    Node culprit = sure != null ? sure : find(last, HaltCatchCheck::mayLast);
    if (culprit == null) {
      return;
    }
    // Not the path, so that the instances of a subtree give one finding.
    String cause =
        "with %s, a halt gives the last child one tick, but %s at %s %s more"
            .formatted(
                PORT,
                Wording.quote(culprit.config.name()),
                culprit.config.position(),
                sure != null ? "needs" : "may need");
    if (catches && sure != null) {
      config.reportError(cause, REMEDY);
    } else {
      config.warn(cause, REMEDY);
    }
  }

  private static @Nullable Node find(Node node, Predicate<Node> test) {
    if (test.test(node)) {
      return node;
    }
    for (Node child : node.children) {
      Node found = find(child, test);
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  private static boolean lasts(Node node) {
    NodeConfig config = node.config;
    return switch (StockNodes.idOf(node)) {
      case "Delay", "KeepRunningUntilFailure", "WaitUntil", "WaitValueUpdate" -> true;
      case "LoopInt", "LoopDouble", "LoopBool", "LoopString" -> true;
      case "AsyncSequence", "AsyncFallback", "SequenceWithMemory" -> node.children.length > 1;
      case "Sleep" -> !Objects.equals(literal(config, "msec"), Duration.ZERO);
      case "Repeat" -> yieldsBetweenRounds(config, "num_cycles");
      default -> node instanceof Leaf leaf && leaf.takesSeveralTicks();
    };
  }

  /** These often end at once: a retry that succeeds, or a publisher that has its subscribers. */
  private static boolean mayLast(Node node) {
    return StockNodes.idOf(node).equals("RetryUntilSuccessful")
        ? yieldsBetweenRounds(node.config, "num_attempts")
        : node instanceof StatefulAction && !node.config.type().isBuiltIn();
  }

  private static boolean yieldsBetweenRounds(NodeConfig config, String port) {
    Object count = literal(config, port);
    if (config.spec().isVersion3()) {
      return Objects.equals(count, -1);
    }
    return !Objects.equals(count, 0) && !Objects.equals(count, 1);
  }

  private static @Nullable Object literal(NodeConfig config, String name) {
    return config.keys().containsKey(name) ? null : valueOf(config, name);
  }

  private static @Nullable Object valueOf(NodeConfig config, String name) {
    for (Binding binding : config.bindings) {
      if (binding.port instanceof Input<?> input && input.name().equals(name)) {
        return config.tryRead(input);
      }
    }
    return null;
  }
}
