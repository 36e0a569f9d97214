package dev.belay.nav2;

import dev.belay.core.NodeConfig;
import dev.belay.core.Status;
import dev.belay.core.TreeObserver;

/**
 * Tells whether a node is being ticked in every tick of its tree. A reactive parent resets such a
 * node each time, so its status cannot tell.
 */
final class Streak {
  private static final long NEVER = -2;

  private static final class Ticks implements TreeObserver {
    long ended;

    @Override
    public void onTickEnd(Status status) {
      ended++;
    }
  }

  private final Ticks ticks;
  private long lastTick = NEVER;

  Streak(NodeConfig config) {
    ticks =
        config.treeLocal(
            Ticks.class,
            () -> {
              var counter = new Ticks();
              config.tree().addObserver(counter);
              return counter;
            });
  }

  /** Notes a tick. Returns whether the node also had one in this tree tick or the one before. */
  boolean goesOn() {
    long previous = lastTick;
    lastTick = ticks.ended;
    return lastTick - previous <= 1;
  }

  void end() {
    lastTick = NEVER;
  }
}
