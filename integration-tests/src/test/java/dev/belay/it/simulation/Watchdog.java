package dev.belay.it.simulation;

import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.core.TreeObserver;
import dev.belay.sim.kit.ManualClock;
import java.time.Duration;

/** Ends a tree that ticks without waiting or cleans up for ever, which would hang the seed. */
final class Watchdog implements TreeObserver {
  private static final int MOST_TICKS_AT_ONCE = 1_000;
  private static final Duration LONGEST_LIFE = Duration.ofMinutes(2);

  private final Tree tree;
  private final ManualClock clock;
  private final Referee referee;
  private long instant;
  private int ticks;

  Watchdog(Tree tree, ManualClock clock, Referee referee) {
    this.tree = tree;
    this.clock = clock;
    this.referee = referee;
  }

  @Override
  public void onTickEnd(Status status) {
    ticks = clock.nanos() == instant ? ticks + 1 : 0;
    instant = clock.nanos();
    boolean spins = ticks > MOST_TICKS_AT_ONCE;
    if (spins || instant > LONGEST_LIFE.toNanos()) {
      referee.check(false, spins ? "the tree ticks without waiting" : "the tree does not end");
      tree.haltCleanups();
      tree.close();
      // Should it not end even so, the next wait throws.
      clock.dispatch(
          () -> {
            throw new AssertionError(referee.faults().get(0));
          });
    }
  }
}
