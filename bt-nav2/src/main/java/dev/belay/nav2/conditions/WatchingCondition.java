package dev.belay.nav2.conditions;

import dev.belay.core.Leaf;
import dev.belay.core.NodeConfig;
import dev.belay.core.Status;
import dev.belay.ros2.nodes.TickStreak;

/** A condition about what has happened since its branch started, also under a reactive parent. */
abstract class WatchingCondition extends Leaf {
  private final TickStreak streak;

  WatchingCondition(NodeConfig config) {
    super(config);
    streak = new TickStreak(config);
  }

  /**
   * Tests the condition. If the branch is {@code starting}, later ticks compare with this moment.
   */
  abstract Status watch(boolean starting);

  @Override
  protected final Status tick() {
    return watch(!streak.goesOn() && isFresh());
  }

  @Override
  protected final void onReset() {
    streak.end();
  }
}
