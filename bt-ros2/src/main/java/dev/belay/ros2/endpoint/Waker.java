package dev.belay.ros2.endpoint;

import dev.belay.core.NodeConfig;
import dev.belay.core.Tree;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.time.Scheduler;

/** Wakes one tree when new data arrives, at most 1,000 times a second. Thread-safe. */
public final class Waker {
  private static final long PAUSE_NANOS = 1_000_000;

  private final Tree tree;
  private final Scheduler scheduler;

  /** When it last woke the tree, or is going to. */
  private long ringsAt;

  private Waker(NodeConfig config) {
    tree = config.tree();
    scheduler = config.service(RosContext.class).scheduler();
    ringsAt = scheduler.nanos() - PAUSE_NANOS;
  }

  /** The tree's one instance. */
  public static Waker of(NodeConfig config) {
    return config.treeLocal(Waker.class, () -> new Waker(config));
  }

  /** Wakes the tree at once, or else when the pause since the last wake is over. */
  public synchronized void wake() {
    long now = scheduler.nanos();
    if (now - ringsAt >= PAUSE_NANOS) {
      ringsAt = now;
      tree.wake();
    } else if (now - ringsAt >= 0) {
      ringsAt += PAUSE_NANOS;
      scheduler.at(ringsAt, tree::wake);
    }
  }
}
