package dev.belay.it.simulation;

import static dev.belay.core.Trees.node;

import dev.belay.core.Control;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeSpec;
import dev.belay.core.NodeType;
import dev.belay.core.Status;
import dev.belay.core.Threshold;
import dev.belay.core.Trees;
import dev.belay.ros2.RosActionNode;
import dev.belay.ros2.nodes.WaitForGoalsToStop;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Makes trees of every sort of parent, a careless one included, over erratic action nodes. */
record RandomTree(SplittableRandom random, Referee referee, List<String> actions, Branch branch) {
  /** Ticks all its children, and then may finish without halting any. */
  static final class Careless extends Control {
    private final SplittableRandom random;

    Careless(NodeConfig config, SplittableRandom random) {
      super(config);
      this.random = random;
    }

    @Override
    protected Status tick() {
      for (int i = 0; i < childCount(); i++) {
        tickChild(i);
      }
      return random.nextInt(10) == 0 ? Status.SUCCESS : Status.RUNNING;
    }
  }

  NodeSpec make(int depth) {
    if (depth == 0 || random.nextInt(6) == 0) {
      return leaf();
    }
    return switch (random.nextInt(19)) {
      case 0 -> Trees.sequence(children(depth));
      case 1 -> Trees.fallback(children(depth));
      case 2 -> Trees.sequenceWithMemory(children(depth));
      case 3 -> Trees.reactiveSequence(condition(0.93), make(depth - 1));
      case 4 ->
          Trees.reactiveFallback(Trees.sequence(condition(0.07), make(depth - 1)), make(depth - 1));
      case 5, 6 -> parallel(depth);
      case 7 -> Trees.timeout(millis(300), make(depth - 1));
      case 8 -> Trees.retry(3, make(depth - 1));
      case 9 -> Trees.repeat(2, Trees.forceSuccess(make(depth - 1)));
      case 10 -> node("WhileDoElse", condition(0.9), make(depth - 1), make(depth - 1));
      case 11 -> Trees.subtree("Part", make(depth - 1));
      case 12, 13, 14 -> tryFinally(depth);
      case 15, 16 -> pauseWhen(depth);
      case 17 ->
          random.nextBoolean()
              ? node("ForEach", make(depth - 1)).with("items", "a;b;c")
              : node("WaitUntil", make(depth - 1));
      default ->
          node(
              NodeType.control("Careless", config -> new Careless(config, random)),
              children(depth));
    };
  }

  /** A cleanup may then fall due in the very tick in which another branch learns of a lapse. */
  NodeSpec besideACleanup() {
    NodeSpec guarded =
        referee
            .cleanups()
            .tryFinally(
                branch,
                millis(1_000),
                work -> Trees.sleep(millis(2_000)),
                cleanup -> in(cleanup).cleanup(0));
    return node("ParallelAll", guarded, make(random.nextInt(2)));
  }

  private RandomTree in(Branch part) {
    return new RandomTree(random, referee, actions, part);
  }

  /** Nesting them uses no depth, so that even a small tree does it. */
  private NodeSpec tryFinally(int depth) {
    return referee
        .cleanups()
        .tryFinally(
            branch,
            millis(random.nextInt(4) == 0 ? 100 : 1_000),
            work -> random.nextInt(4) == 0 ? in(work).tryFinally(depth) : in(work).make(depth - 1),
            cleanup -> in(cleanup).cleanup(random.nextInt(depth + 1)));
  }

  private NodeSpec cleanup(int depth) {
    NodeSpec body = make(Math.min(depth, 2));
    return switch (random.nextInt(12)) {
      case 0 ->
          Trees.sequence(
              Trees.forceSuccess(body),
              Trees.action(
                  "Throw",
                  config -> {
                    throw new IllegalStateException("thrown in a cleanup");
                  }));
      case 1, 2, 3, 4 -> Trees.forceSuccess(body);
      default -> body;
    };
  }

  private NodeSpec pauseWhen(int depth) {
    NodeSpec handler = random.nextBoolean() ? make(random.nextInt(depth)) : null;
    return referee.pauses().pauseWhen(branch, random, work -> in(work).make(depth - 1), handler);
  }

  private NodeSpec parallel(int depth) {
    NodeSpec[] children = children(depth);
    NodeSpec parallel =
        Trees.parallel(
            Threshold.of(1 + random.nextInt(children.length)),
            Threshold.of(1 + random.nextInt(children.length)),
            children);
    return random.nextInt(4) == 0 ? parallel.with("halt_order", "reverse") : parallel;
  }

  private NodeSpec[] children(int depth) {
    return Stream.generate(() -> make(depth - 1))
        .limit(random.nextInt(2, 5))
        .toArray(NodeSpec[]::new);
  }

  private NodeSpec condition(double chance) {
    return Trees.condition("Dice", config -> random.nextDouble() < chance);
  }

  private Duration millis(int most) {
    return Duration.ofMillis(random.nextInt(1, most));
  }

  private NodeSpec leaf() {
    return switch (random.nextInt(12)) {
      case 0 -> Trees.sleep(millis(200));
      case 1 -> condition(0.5);
      case 2 -> referee.cleanups().waitsForThem(node(WaitForGoalsToStop.TYPE), branch);
      default -> action();
    };
  }

  private NodeSpec action() {
    NodeSpec action =
        node(RosActionNode.type(
                "Erratic", config -> new ErraticAction(config, random, referee, branch)))
            .with("action_name", actions.get(random.nextInt(actions.size())));
    Map<String, String> ports = new TreeMap<>();
    ports.put("wait_for_stop", "false");
    ports.put("moves_robot", "false");
    ports.put("feedback_timeout", "150");
    ports.put("server_timeout", "200");
    ports.put("discovery_timeout", "200");
    ports.put("stop_timeout", "400");
    for (Map.Entry<String, String> port : ports.entrySet()) {
      if (random.nextInt(port.getKey().endsWith("timeout") ? 3 : 8) == 0) {
        action = action.with(port.getKey(), port.getValue());
      }
    }
    if (random.nextInt(5) == 0) {
      action = action.with("uses", pick("base", "base", "arm", "base;arm"));
    }
    return random.nextInt(3) == 0
        ? action
        : action.with("resumable", pick("true", "true", "true", "false"));
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
