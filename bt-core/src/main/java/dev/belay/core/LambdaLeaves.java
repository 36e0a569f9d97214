package dev.belay.core;

import java.util.function.Function;
import java.util.function.Predicate;

/** Leaves whose work is a lambda. */
final class LambdaLeaves {
  private LambdaLeaves() {}

  static final class Action extends Leaf {
    private final Function<NodeConfig, Status> body;

    Action(NodeConfig config, Function<NodeConfig, Status> body) {
      super(config);
      this.body = body;
    }

    @Override
    protected Status tick() {
      Status result = body.apply(config);
      if (result == Status.RUNNING) {
        throw new IllegalStateException(
            "a lambda cannot be halted, so it must not return RUNNING; extend StatefulAction");
      }
      return result;
    }
  }

  static final class Condition extends Leaf {
    private final Predicate<NodeConfig> test;

    Condition(NodeConfig config, Predicate<NodeConfig> test) {
      super(config);
      this.test = test;
    }

    @Override
    protected Status tick() {
      return Status.of(test.test(config));
    }
  }
}
