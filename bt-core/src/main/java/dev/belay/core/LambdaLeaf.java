package dev.belay.core;

import java.util.function.Function;

/** A leaf whose work is a lambda. */
final class LambdaLeaf extends Leaf {
  private final Function<NodeConfig, Status> body;

  LambdaLeaf(NodeConfig config, Function<NodeConfig, Status> body) {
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
