package dev.belay.ros2.nodes;

import dev.belay.core.NodeConfig;
import dev.belay.ros2.endpoint.Ticks;

/** Notices whether a node is ticked in tick after tick, as it is under a reactive parent. */
public final class TickStreak {
  private final Ticks ticks;
  private long lastTick = Ticks.NEVER;

  /** Make it in the node's constructor. */
  public TickStreak(NodeConfig config) {
    ticks = Ticks.of(config);
  }

  /** Call it on each tick: whether the node was also ticked in this tree tick or the one before. */
  public boolean goesOn() {
    boolean unbroken = ticks.number() - lastTick <= 1;
    lastTick = ticks.number();
    return unbroken;
  }

  /** Makes the next tick start a new streak. */
  public void end() {
    lastTick = Ticks.NEVER;
  }
}
