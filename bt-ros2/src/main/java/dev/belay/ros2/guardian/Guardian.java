package dev.belay.ros2.guardian;

import dev.belay.msg.Interfaces;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.Guard;
import dev.belay.ros2.action.Guard.Orphan;
import dev.belay.ros2.action.Guard.Standing;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Origin;
import dev.belay.ros2.transport.TransportOptions;
import dev.belay.ros2.transport.TransportProvider;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A context's link to the guardian: a second process that cancels the context's goals if this
 * process dies or freezes. A context on a real graph has one by default, and closes it. All
 * contexts of a JVM share one guardian process.
 *
 * <p>The guardian runs on this JVM's class path, outside its process group. A goal is sent only
 * once the guardian has found the goal's server, and the goal's id is in the guardian's pipe.
 */
public final class Guardian implements Guard {
  private final String graph;
  private volatile Runnable changed = () -> {};
  private volatile @Nullable Membership membership;
  private boolean closed;

  private Guardian(Origin origin, NodeName node, Interfaces interfaces) {
    this.graph = new Graph(origin, interfaces).toJson(node);
  }

  /**
   * Starts a guardian now, without waiting for it. If it cannot start, goals fail with the cause.
   *
   * @param transport the name of a {@link TransportProvider}
   * @param options those that this process's transport is opened with
   */
  public static Guardian start(String transport, TransportOptions options) {
    Guardian guardian =
        onDemand(new Origin(transport, options), options.node(), options.interfaces());
    guardian.join();
    return guardian;
  }

  /** A guardian that starts when the first action is used, since a node may send no goal. */
  public static Guardian onDemand(Origin origin, NodeName node, Interfaces interfaces) {
    return new Guardian(origin, node, interfaces);
  }

  private synchronized void join() {
    if (membership == null && !closed) {
      membership = GuardianKeeper.join(graph, () -> changed.run());
    }
  }

  private void ifJoined(Consumer<Membership> work) {
    Membership member = membership;
    if (member != null) {
      work.accept(member);
    }
  }

  @Override
  public void prepare(String action) {
    join();
    ifJoined(member -> member.prepare(action));
  }

  @Override
  public void watch(Orphan goal) {
    ifJoined(member -> member.watch(goal));
  }

  @Override
  public Standing standing(Orphan goal) {
    Membership member = membership;
    return member == null
        ? new Standing.Refused("the guardian is closed")
        : member.standing(goal.action());
  }

  @Override
  public void onChange(Runnable listener) {
    changed = listener;
  }

  @Override
  public void renew() {
    ifJoined(Membership::renew);
  }

  @Override
  public void unwatch(GoalId goal) {
    ifJoined(member -> member.unwatch(goal));
  }

  /**
   * Goals whose end is not proved are left to the guardian, which tries for another {@code
   * stop_timeout}.
   */
  @Override
  public synchronized void close() {
    closed = true;
    Membership member = membership;
    membership = null;
    if (member != null) {
      GuardianKeeper.leave(member);
    }
  }
}
