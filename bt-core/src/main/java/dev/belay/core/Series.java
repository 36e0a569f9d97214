package dev.belay.core;

/** The sequences and fallbacks that remember which child they are at. */
final class Series extends Control {
  /** What clears the place of a series, besides getting past its last child. */
  private enum Rewind {
    ON_END_OR_HALT,
    ON_HALT,
    NEVER
  }

  private final Status goOn;
  private final boolean yields;
  private final Rewind rewind;
  private int current;
  private int skipped;

  private Series(NodeConfig config, Status goOn, boolean yields, Rewind rewind) {
    super(config);
    this.goOn = goOn;
    this.yields = yields;
    this.rewind = rewind;
  }

  static Series sequence(NodeConfig config) {
    return new Series(config, Status.SUCCESS, false, Rewind.ON_END_OR_HALT);
  }

  static Series fallback(NodeConfig config) {
    return new Series(config, Status.FAILURE, false, Rewind.ON_END_OR_HALT);
  }

  static Series asyncSequence(NodeConfig config) {
    return new Series(config, Status.SUCCESS, true, Rewind.ON_END_OR_HALT);
  }

  static Series asyncFallback(NodeConfig config) {
    return new Series(config, Status.FAILURE, true, Rewind.ON_END_OR_HALT);
  }

  static Series withMemory(NodeConfig config) {
    return new Series(config, Status.SUCCESS, true, Rewind.NEVER);
  }

  static Series star(NodeConfig config) {
    return new Series(config, Status.SUCCESS, false, Rewind.ON_HALT);
  }

  @Override
  protected Status tick() {
    Node[] all = children;
    if (isFresh()) {
      skipped = 0;
    }
    markRunning();
    while (current < all.length) {
      Node child = all[current];
      boolean mayYield = yields && child.isIdle();
      Status result = child.execute();
      if (result == goOn) {
        if (++current < all.length && mayYield) {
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
    return skipped == all.length ? Status.SKIPPED : goOn;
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
  protected void onReset() {
    if (rewind != Rewind.NEVER) {
      current = 0;
    }
  }
}
