package dev.belay.ros2.action;

import java.time.Duration;
import java.util.Set;

/**
 * Is told which goals may be running, so that it can stop them if this process dies. It is called
 * on the path of a goal, and must be quick and not throw.
 */
public interface Guard extends AutoCloseable {
  /**
   * What it takes to stop a goal whose sender has died.
   *
   * @param spared the goals on its inner actions that were there before it
   */
  record Orphan(
      String action,
      GoalId id,
      Duration stopTimeout,
      InnerActions innerActions,
      Set<GoalId> spared) {
    /** One whose server sends no goals of its own. */
    public Orphan(String action, GoalId id, Duration stopTimeout) {
      this(action, id, stopTimeout, InnerActions.NONE, Set.of());
    }
  }

  /** Guards nothing. */
  Guard NONE =
      new Guard() {
        @Override
        public void watch(Orphan goal) {}

        @Override
        public void unwatch(GoalId goal) {}
      };

  /** Called before the goal leaves, with what it would take to stop it. */
  void watch(Orphan goal);

  /** Called once the goal is proved to have ended. */
  void unwatch(GoalId goal);

  /** Called at shutdown. Goals that are still watched are in doubt. */
  @Override
  default void close() {}
}
