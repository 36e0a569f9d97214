package dev.belay.ros2;

import dev.belay.core.Cleanup;
import dev.belay.core.NodeConfig;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.core.TreeObserver;
import dev.belay.ros2.action.Lease;
import dev.belay.ros2.action.Sender;
import dev.belay.ros2.action.protocol.Nanos;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A tree's lease. Only the end of a tick renews it, and the wait for a halt does not use it up. */
final class TreeLease implements Lease, TreeObserver {
  private static final int TICK_PERIODS = 3;

  private final RosContext ros;
  private final Tree tree;

  // Only the ticking thread writes these.
  private volatile long deadline = Nanos.NEVER;
  private volatile boolean tickHasNoticed;
  private long waitEndsBy;
  private boolean barsCleanups;
  private final List<ActionRun<?, ?>> runs = new ArrayList<>();

  private TreeLease(RosContext ros, Tree tree) {
    this.ros = ros;
    this.tree = tree;
  }

  /** The lease of a node's tree. */
  static TreeLease of(NodeConfig config) {
    return config.treeLocal(
        TreeLease.class,
        () -> {
          var lease = new TreeLease(config.service(RosContext.class), config.tree());
          config.tree().addObserver(lease);
          return lease;
        });
  }

  @Override
  public Duration length() {
    // Not multipliedBy, which uses BigDecimal.
    Duration ticks = Duration.ofNanos(tree.options().tickPeriod().toNanos() * TICK_PERIODS);
    return ticks.compareTo(ros.lease()) > 0 ? ticks : ros.lease();
  }

  @Override
  public long deadline() {
    return deadline;
  }

  @Override
  public String describeLapse() {
    String time = length().toMillis() + " ms";
    return tree.busyNode()
        .filter(node -> !tickHasNoticed)
        .map(
            node ->
                "no tick has ended for "
                    + time
                    + ", and the tree is still in "
                    + node
                    + " ("
                    + node.config().position()
                    + ")")
        .orElse("no tick of the tree " + tree.id() + " has ended for " + time);
  }

  /** Stops the goals if the lease has expired. The timers' thread may not have done that yet. */
  void enforce() {
    if (ros.scheduler().nanos() >= deadline) {
      // The node that is busy now is not the one that took too long.
      tickHasNoticed = true;
      ros.enforceLeases();
      tickHasNoticed = false;
    }
  }

  /** Watches whether the lease of a node's goals expires, until {@link #forget}. */
  void watch(ActionRun<?, ?> run) {
    runs.add(run);
  }

  void forget(ActionRun<?, ?> run) {
    enforce();
    if (runs.remove(run) && run.hasLapsed()) {
      barCleanups();
    }
  }

  /**
   * Nobody has watched the robot for a while, so no cleanup may move it. This cannot wait for the
   * node that lost its goal, which may be ticked after a cleanup.
   */
  private void noticeLapses() {
    enforce();
    if (runs.removeIf(ActionRun::hasLapsed)) {
      barCleanups();
    }
  }

  private void barCleanups() {
    barsCleanups = true;
    tree.barCleanups("the lease had expired");
  }

  @Override
  public void onCleanupBegin(Cleanup cleanup) {
    noticeLapses();
  }

  /** An outer cleanup may start now. */
  @Override
  public void onCleanupEnd(Cleanup cleanup) {
    noticeLapses();
  }

  /** A new goal outside a cleanup moves the robot again, so cleanups are allowed again. */
  void goalSent(Sender sender) {
    noticeLapses();
    if (barsCleanups && !sender.isCleanup()) {
      barsCleanups = false;
      tree.barCleanups(null);
    }
  }

  /** For the end of a tick. */
  void renew() {
    enforce();
    deadline = ros.scheduler().nanos() + length().toNanos();
  }

  @Override
  public void onTickEnd(Status status) {
    renew();
  }

  @Override
  public void onHaltWaitBegin() {
    enforce();
    long budget = tree.options().haltBudget().toNanos();
    waitEndsBy = ros.scheduler().nanos() + budget;
    postpone(budget);
  }

  @Override
  public void onHaltWaitEnd() {
    postpone(Math.min(0, ros.scheduler().nanos() - waitEndsBy));
  }

  private void postpone(long nanos) {
    long before = deadline;
    deadline = before == Nanos.NEVER ? before : before + nanos;
  }
}
