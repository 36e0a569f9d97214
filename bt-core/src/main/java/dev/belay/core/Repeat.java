package dev.belay.core;

import java.util.Objects;

/** Repeat and RetryUntilSuccessful: runs the child again while it gives one result. */
final class Repeat extends Decorator {
  static final Input<Integer> NUM_CYCLES =
      Port.input("num_cycles", Integer.class, "How often the child must succeed; -1 is for ever")
          .required();
  static final Input<Integer> NUM_ATTEMPTS =
      Port.input("num_attempts", Integer.class, "How often the child may be tried; -1 is for ever")
          .required();

  // Version 3 goes round within one tick. An endless loop must still let a halt in.
  private static final int MAX_ROUNDS_IN_A_TICK = 1000;

  private final Status again;
  private final Input<Integer> limitPort;
  private final boolean yields;
  private int rounds;

  Repeat(NodeConfig config, Status again, boolean yields) {
    super(config);
    this.again = again;
    this.limitPort = again == Status.SUCCESS ? NUM_CYCLES : NUM_ATTEMPTS;
    this.yields = yields;
  }

  @Override
  protected Status tick() {
    int limit = read(limitPort);
    markRunning();
    for (int inThisTick = 1; hasRoundLeft(limit); inThisTick++) {
      boolean mayYield = yields && children[0].isIdle();
      Status result = tickChild();
      if (result != again) {
        if (result.isCompleted()) {
          rounds = 0;
        } else if (result == Status.SKIPPED) {
          resetChild();
        }
        return result;
      }
      rounds++;
      if (again == Status.FAILURE && yields) {
        limit = Objects.requireNonNullElse(config.tryRead(limitPort), limit);
      }
      if (hasRoundLeft(limit) && (mayYield || inThisTick == MAX_ROUNDS_IN_A_TICK)) {
        wake();
        return Status.RUNNING;
      }
    }
    rounds = 0;
    return again;
  }

  private boolean hasRoundLeft(int limit) {
    return rounds < limit || limit == -1;
  }

  @Override
  protected void onReset() {
    rounds = 0;
  }
}
