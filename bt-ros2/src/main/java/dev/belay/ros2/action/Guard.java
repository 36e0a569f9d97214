package dev.belay.ros2.action;

import java.time.Duration;
import java.util.Set;

/**
 * Is told which goals may be running, so that it can stop them if this process dies, freezes or is
 * cut off. It is called while goals are sent and stopped, and must be quick and not throw.
 */
public interface Guard extends AutoCloseable {
  /**
   * What is needed to stop a goal whose sender is gone.
   *
   * @param options its timeouts, inner actions and stop messages
   * @param lease how long it may run after each {@link #renew}
   * @param spared the goals on its inner actions that were there before it
   */
  record Orphan(
      String action, GoalId id, SendOptions options, Duration lease, Set<GoalId> spared) {}

  /** The state of a goal at a guard. Each {@code why} is for a user. */
  sealed interface Standing {
    /** The guard could stop the goal, or no guard is needed. */
    record Covered() implements Standing {}

    /**
     * The guard is not ready for the goal yet, so the goal must not be sent.
     *
     * @param patience how long to wait, if that is more than its {@code discovery_timeout}
     */
    record Pending(String why, Duration patience) implements Standing {}

    /** The guard cannot take the goal, so the goal must not be sent. */
    record Refused(String why) implements Standing {}

    /** The guard took the goal, has not answered for a whole lease, and may have cancelled it. */
    record Silent(String why) implements Standing {}

    /** The goal's lease has expired, so the goal must stop. */
    record Lapsed(String why) implements Standing {}
  }

  /** Called when a client of this action is made, so that the guard can look for its server. */
  default void prepare(String action) {}

  /** Called before the goal is sent, with what it would take to stop it. */
  void watch(Orphan goal);

  /** Asked about a watched goal, which is sent only once it is {@link Standing.Covered}. */
  default Standing standing(Orphan goal) {
    return new Standing.Covered();
  }

  /** Takes the listener to run when a standing may have changed. */
  default void onChange(Runnable listener) {}

  /** Called many times in each lease, to renew the leases of the watched goals. */
  default void renew() {}

  /** Called once the goal has ended. */
  void unwatch(GoalId goal);

  /** Called at shutdown. Goals that are still watched are in doubt. */
  @Override
  default void close() {}
}
