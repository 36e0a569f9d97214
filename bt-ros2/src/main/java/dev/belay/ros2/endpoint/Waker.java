package dev.belay.ros2.endpoint;

import dev.belay.core.Leaf;
import dev.belay.core.NodeConfig;
import dev.belay.core.Status;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.time.Scheduler;

/** Wakes one tree for news from the network, at most 1,000 times a second. Thread-safe. */
public final class Waker {
  private static final long PAUSE_NANOS = 1_000_000;

  /** Only a node can wake its tree. This one is no part of it. */
  private static final class Bell extends Leaf {
    Bell(NodeConfig config) {
      super(config);
    }

    void ring() {
      wake();
    }

    @Override
    protected Status tick() {
      throw new AssertionError("it has no parent");
    }
  }

  private final Bell bell;
  private final Scheduler scheduler;

  /** When it last rang, or is going to. */
  private long ringsAt;

  private Waker(NodeConfig config) {
    bell = new Bell(config);
    scheduler = config.service(RosContext.class).scheduler();
    ringsAt = scheduler.nanos() - PAUSE_NANOS;
  }

  /** The tree's one instance. */
  public static Waker of(NodeConfig config) {
    return config.treeLocal(Waker.class, () -> new Waker(config));
  }

  /** At once, or else when the pause after the last time is over. */
  public synchronized void wake() {
    long now = scheduler.nanos();
    if (now - ringsAt >= PAUSE_NANOS) {
      ringsAt = now;
      bell.ring();
    } else if (now - ringsAt >= 0) {
      ringsAt += PAUSE_NANOS;
      scheduler.at(ringsAt, bell::ring);
    }
  }
}
