package dev.belay.core.nodes.control;

import dev.belay.core.Control;
import dev.belay.core.Memory;
import dev.belay.core.NodeConfig;
import dev.belay.core.Status;

/** The sequences and fallbacks that remember which child they are at. */
abstract class Series extends Control {
  /** What sends a series back to its first child, besides getting past its last child. */
  enum Rewind {
    ON_END_OR_HALT,
    ON_HALT,
    NEVER
  }

  private final Status goOn;
  private final boolean yields;
  private final Rewind rewind;
  private int current;
  private int skipped;

  Series(NodeConfig config, Status goOn, boolean yields, Rewind rewind) {
    super(config);
    this.goOn = goOn;
    this.yields = yields;
    this.rewind = rewind;
  }

  @Override
  protected final Status tick() {
    if (isFresh()) {
      skipped = 0;
    }
    markRunning();
    while (current < childCount()) {

      boolean mayYield = yields && childStatus(current) == Status.IDLE;
      Status result = tickChild(current);
      if (result == goOn) {
        if (++current < childCount() && mayYield) {
          // A reactive parent gets its turn between two children that take no time.
          wake();
          return Status.RUNNING;
        }
      } else if (result == Status.SKIPPED) {
        current++;
        skipped++;
      } else {
        return result == Status.RUNNING ? result : endEarly(result);
      }
    }
    resetChildren();
    current = 0;
    return skipped == childCount() ? Status.SKIPPED : goOn;
  }

  private Status endEarly(Status result) {
    if (rewind == Rewind.ON_END_OR_HALT) {
      resetChildren();
      current = 0;
    } else {
      resetChild(current);
    }
    return result;
  }

  @Override
  protected final void onReset() {
    if (rewind != Rewind.NEVER) {
      current = 0;
    }
  }

  @Override
  protected final void remember(Memory memory) {
    current = memory.keep("current", current);
    skipped = memory.keep("skipped", skipped);
  }
}
