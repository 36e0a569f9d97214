package dev.belay.ros2.action;

/**
 * Is told which goals may be running, so that it can stop them if this process dies. It is called
 * on the path of a goal, and must be quick and not throw.
 */
public interface GoalGuard extends AutoCloseable {
  /** Guards nothing. */
  GoalGuard NONE =
      new GoalGuard() {
        @Override
        public void watch(OrphanCanceller.Orphan goal) {}

        @Override
        public void unwatch(GoalId goal) {}
      };

  /** Called before the goal leaves, with what it would take to stop it. */
  void watch(OrphanCanceller.Orphan goal);

  /** Called once the goal is proved to have ended. */
  void unwatch(GoalId goal);

  /** Called at shutdown. Goals that are still watched are in doubt. */
  @Override
  default void close() {}
}
