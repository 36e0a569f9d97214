package dev.belay.mission.status;

import dev.belay.core.HaltCause;
import dev.belay.core.Leaf;
import dev.belay.core.Node;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.core.TreeObserver;
import dev.belay.mission.operator.MissionStatus;
import dev.belay.mission.operator.MissionStatus.State;
import dev.belay.ros2.RosContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * The state of a running tree that other threads may read. It wakes no thread before a tick's
 * cancels are sent.
 */
final class TreeView implements TreeObserver {
  private static final int MOST_LEAVES = 16;
  private static final long NO_TICK = Long.MIN_VALUE;

  private final Tree tree;
  private final RosContext ros;
  private final Runnable changed;

  // For the ticking thread.
  private final BitSet running = new BitSet();
  private final BitSet shown = new BitSet();
  private State shownState = State.WAITING;

  private volatile List<String> leaves = List.of();
  private volatile long tickEndedAt = NO_TICK;
  private volatile boolean halted;

  TreeView(Tree tree, RosContext ros, Runnable changed) {
    this.tree = tree;
    this.ros = ros;
    this.changed = changed;
  }

  @Override
  public void onTransition(Node node, Status from, Status to) {
    if (node instanceof Leaf && (from == Status.RUNNING || to == Status.RUNNING)) {
      running.set(node.config().uid(), to == Status.RUNNING);
    }
  }

  @Override
  public void onTickEnd(Status status) {
    tickEndedAt = ros.scheduler().nanos();
    halted |= status == Status.IDLE;
    // A completed tree is not shown: the mission's end follows soon, and has more detail.
    if (!status.isCompleted()) {
      showChanges();
    }
  }

  @Override
  public void onTreeHalted(HaltCause cause) {
    onTickEnd(Status.IDLE);
  }

  private void showChanges() {
    State state = stateOfTree();
    if (state != shownState || !running.equals(shown)) {
      shownState = state;
      shown.clear();
      shown.or(running);
      List<String> paths = new ArrayList<>();
      for (int uid = shown.nextSetBit(0);
          uid >= 0 && paths.size() < MOST_LEAVES;
          uid = shown.nextSetBit(uid + 1)) {
        paths.add(Texts.cut(tree.nodes().get(uid - 1).config().path(), Texts.NAME));
      }
      if (shown.cardinality() > MOST_LEAVES) {
        paths.add("and " + (shown.cardinality() - MOST_LEAVES) + " more");
      }
      leaves = paths;
      changed.run();
    }
  }

  private State stateOfTree() {
    if (halted || tree.isClosed() || tree.isCleaningUp()) {
      return State.STOPPING;
    }
    return tree.isPaused() ? State.PAUSED : State.RUNNING;
  }

  /** The status of the tree's mission, which began at the given time. */
  MissionStatus status(String id, String name, long beganAt) {
    long ended = tickEndedAt;
    Duration patience =
        Collections.max(List.of(ros.lease(), tree.options().tickPeriod().multipliedBy(3)))
            .plus(tree.options().haltBudget());
    if (ros.scheduler().nanos() - Math.max(ended, beganAt) > patience.toNanos()) {
      Optional<Node> busy = tree.busyNode();
      // Without such a node, a closed tree only waits for its goals, and a new one for its clock.
      if (busy.isPresent() || (ended != NO_TICK && !tree.isClosed())) {
        String where =
            busy.map(node -> node + " (" + node.config().position() + ")").orElse("a tick");
        return new MissionStatus(
            id, name, State.STUCK, Texts.cut(where + " has not returned", Texts.SENTENCE), leaves);
      }
    }
    State state = stateOfTree();
    return ended == NO_TICK && state == State.RUNNING
        ? new MissionStatus(id, name, State.WAITING, "", List.of())
        : new MissionStatus(id, name, state, "", leaves);
  }
}
