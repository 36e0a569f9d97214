package dev.belay.ros2.endpoint;

import dev.belay.core.HaltCause;
import dev.belay.core.NodeConfig;
import dev.belay.core.Status;
import dev.belay.core.TreeObserver;

/** Numbers the ticks of one tree. Any thread may ask. */
public final class Ticks implements TreeObserver {
  /** The number of a tick that is never recent. */
  public static final long NEVER = -2;

  private volatile long number;
  private volatile long firstOfRun;

  private Ticks(NodeConfig config) {
    config.tree().addObserver(this);
  }

  /** The tree's one instance. */
  public static Ticks of(NodeConfig config) {
    return config.treeLocal(Ticks.class, () -> new Ticks(config));
  }

  /** The number of the tick under way, or else of the next. */
  public long number() {
    return number;
  }

  /** Whether a tick is this one or the one before, and the tree has not ended since. */
  public boolean isRecent(long tick) {
    return tick >= firstOfRun && number - tick <= 1;
  }

  @Override
  public void onTickEnd(Status status) {
    long next = number + 1;
    number = next;
    if (status != Status.RUNNING) {
      firstOfRun = next;
    }
  }

  @Override
  public void onTreeHalted(HaltCause cause) {
    firstOfRun = number;
  }
}
