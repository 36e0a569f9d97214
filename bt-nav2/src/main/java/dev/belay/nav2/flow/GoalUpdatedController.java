package dev.belay.nav2.flow;

import dev.belay.core.Decorator;
import dev.belay.core.Memory;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Status;
import dev.belay.nav2.support.DestinationWatch;

/** Runs its child at the start and after each change of the goal, and is RUNNING in between. */
public final class GoalUpdatedController extends Decorator {
  /** To register. */
  public static final NodeType TYPE =
      NodeType.decorator("GoalUpdatedController", GoalUpdatedController::new)
          .withDescription("Runs its child when the goal changes")
          .withPorts(DestinationWatch.PORTS);

  private final DestinationWatch goal;

  private GoalUpdatedController(NodeConfig config) {
    super(config);
    goal = new DestinationWatch(config);
  }

  @Override
  protected Status tick() {
    boolean fresh = isFresh();
    markRunning();
    // A change while the child runs is left for afterwards, since the child has the old goal.
    return childStatus() == Status.RUNNING || goal.hasChanged() || fresh
        ? tickChild()
        : Status.RUNNING;
  }

  /** After a restart the goal counts as changed, so the child runs at once. */
  @Override
  protected void remember(Memory memory) {}
}
