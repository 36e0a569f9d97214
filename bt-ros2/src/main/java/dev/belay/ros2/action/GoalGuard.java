package dev.belay.ros2.action;

import java.time.Duration;

/**
 * Is told which goals may be running, so that it can stop them if this process dies. It is called
 * on the path of a goal, and must be quick and not throw.
 */
public interface GoalGuard extends AutoCloseable {
  /** Guards nothing. */
  GoalGuard NONE =
      new GoalGuard() {
        @Override
        public void watch(String action, GoalId goal, Duration stopTimeout) {}

        @Override
        public void unwatch(GoalId goal) {}
      };

  /** Called before the goal leaves. */
  void watch(String action, GoalId goal, Duration stopTimeout);

  /** Called once the goal is proved to have ended. */
  void unwatch(GoalId goal);

  /** Called at shutdown. Goals that are still watched are in doubt. */
  @Override
  default void close() {}
}
