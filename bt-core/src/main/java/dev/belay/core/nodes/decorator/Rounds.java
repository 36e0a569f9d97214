package dev.belay.core.nodes.decorator;

import dev.belay.core.Decorator;
import dev.belay.core.Input;
import dev.belay.core.Memory;
import dev.belay.core.NodeConfig;
import dev.belay.core.Status;
import java.util.Objects;

/** Runs its child again while the child returns a given status. */
abstract class Rounds extends Decorator {

  private final Status again;
  private final Input<Integer> limitPort;
  private final boolean yields;
  private int rounds;

  Rounds(NodeConfig config, Status again, Input<Integer> limitPort, boolean yields) {
    super(config);
    this.again = again;
    this.limitPort = limitPort;
    this.yields = yields;
  }

  @Override
  protected final Status tick() {
    int limit = read(limitPort);
    markRunning();
    for (int inThisTick = 1; hasRoundLeft(limit); inThisTick++) {
      boolean mayYield = yields && childStatus() == Status.IDLE;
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
        limit = Objects.requireNonNullElse(config().tryRead(limitPort), limit);
      }
      if (hasRoundLeft(limit) && (mayYield || !mayGoRound(inThisTick))) {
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
  protected final void onReset() {
    rounds = 0;
  }

  @Override
  protected final void remember(Memory memory) {
    rounds = memory.keep("rounds", rounds);
  }
}
