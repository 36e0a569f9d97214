package dev.belay.it.simulation;

import dev.belay.core.Leaf;
import dev.belay.core.Node;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.core.TreeObserver;
import dev.belay.sim.kit.ManualClock;
import java.time.Duration;

/** Ends a tree that ticks without waiting or cleans up for ever, which would hang the seed. */
final class Watchdog implements TreeObserver {
  private static final int BURST = 100;
  private static final int MOST_EMPTY_TICKS = 40;
  private static final Duration BURST_TIME = Duration.ofMillis(200);
  private static final Duration LONGEST_LIFE = Duration.ofMinutes(2);

  private final Tree tree;
  private final ManualClock clock;
  private final Referee referee;
  private long instant;
  private int ticks;
  private int emptyTicks;
  private boolean leafStarted;

  Watchdog(Tree tree, ManualClock clock, Referee referee) {
    this.tree = tree;
    this.clock = clock;
    this.referee = referee;
  }

  @Override
  public void onTransition(Node node, Status from, Status to) {
    leafStarted |= to == Status.RUNNING && node instanceof Leaf;
  }

  @Override
  public void onTickEnd(Status status) {
    if (clock.nanos() != instant) {
      instant = clock.nanos();
      ticks = 0;
      emptyTicks = 0;
    }
    emptyTicks += leafStarted ? 0 : 1;
    leafStarted = false;
    if (emptyTicks > MOST_EMPTY_TICKS) {
      giveUp("the tree ticks without waiting");
    } else if (instant > LONGEST_LIFE.toNanos()) {
      giveUp("the tree does not end");
    } else if (++ticks > BURST) {
      // A goal that is refused brings the next tick forward, so two loops of them never wait.
      clock.advance(BURST_TIME);
    }
  }

  private void giveUp(String fault) {
    referee.check(false, fault);
    tree.haltCleanups();
    tree.close();
    // Should it not end even so, the next wait throws.
    clock.dispatch(
        () -> {
          throw new AssertionError(referee.faults().get(0));
        });
  }
}
