package dev.belay.ros2.nodes;

import dev.belay.core.NodeConfig;
import dev.belay.core.Status;
import dev.belay.core.TreeObserver;

/** Notices whether a node is ticked in tick after tick, as it is under a reactive parent. */
public final class TickStreak {
  private static final long NEVER = -2;

  private static final class Counter implements TreeObserver {
    long ended;

    Counter(NodeConfig config) {
      config.tree().addObserver(this);
    }

    @Override
    public void onTickEnd(Status status) {
      ended++;
    }
  }

  private final Counter ticks;
  private long lastTick = NEVER;

  /** Make it in the node's constructor. */
  public TickStreak(NodeConfig config) {
    ticks = config.treeLocal(Counter.class, () -> new Counter(config));
  }

  /** Call it on each tick: whether the node also had one in this tree tick or the one before. */
  public boolean goesOn() {
    boolean unbroken = ticks.ended - lastTick <= 1;
    lastTick = ticks.ended;
    return unbroken;
  }

  /** Makes the next tick start a new streak. */
  public void end() {
    lastTick = NEVER;
  }
}
