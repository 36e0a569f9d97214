package dev.belay.monitor.trace;

import dev.belay.core.Node;
import dev.belay.ros2.NodeSender;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.GoalResult;
import dev.belay.ros2.action.Sender;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Tells a goal that an update has replaced from one that failed, since a server aborts both. It
 * takes the goals' events in their order.
 */
final class GoalUpdates {
  /** The goals of one run of a node. */
  private static final class Chain {
    /** Each run of a node has a sender of its own. It is weak, since it leads to the map's key. */
    final WeakReference<Sender> sender;

    /** The latest goal that was sent and not rejected, and the one before it. */
    @Nullable GoalId newest;

    @Nullable GoalId before;

    Chain(Sender sender) {
      this.sender = new WeakReference<>(sender);
    }
  }

  private final Map<Node, Chain> byNode = new WeakHashMap<>();
  private final Map<GoalHandle<?, ?>, Chain> byGoal = new WeakHashMap<>();

  /** Returns the goal that this one updates, if it is an update. */
  @SuppressWarnings("ReferenceEquality") // The senders of two runs of a node are equal.
  @Nullable GoalId submitted(GoalHandle<?, ?> goal) {
    if (!(goal.options().sender() instanceof NodeSender sender) || goal.options().stopGoal()) {
      return null;
    }
    Chain chain = byNode.get(sender.node());
    if (chain == null || chain.sender.get() != sender) {
      chain = new Chain(sender);
      byNode.put(sender.node(), chain);
    }
    byGoal.put(goal, chain);
    return chain.newest;
  }

  void sent(GoalHandle<?, ?> goal) {
    Chain chain = byGoal.get(goal);
    if (chain != null) {
      chain.before = chain.newest;
      chain.newest = goal.id();
    }
  }

  /** Takes a goal's result, and returns whether its server ended it with an update under way. */
  boolean endsByReplacement(GoalHandle<?, ?> goal, GoalResult<?> result) {
    Chain chain = byGoal.get(goal);
    if (chain == null || !(result instanceof GoalResult.Failed<?> failed)) {
      return false;
    }
    boolean isNewest = goal.id().equals(chain.newest);
    if (isNewest && failed.reason() == FailureReason.REJECTED) {
      chain.newest = chain.before;
    }
    boolean cancelledHere =
        failed.reason() == FailureReason.CANCELED && goal.stopProgress().isPresent();
    return !isNewest && failed.result().isPresent() && !cancelledHere;
  }
}
