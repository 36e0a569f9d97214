package dev.belay.ros2.action;

/** What {@link GoalTracker} wants done. */
sealed interface Command {
  /** A command about one goal. */
  sealed interface ForGoal extends Command {
    GoalId id();
  }

  record SendGoal(GoalId id) implements ForGoal {}

  record SendCancel(GoalId id) implements ForGoal {}

  record AskResult(GoalId id) implements ForGoal {}

  /** Send a goal that does nothing, to push out this one, which may be parked. */
  record PushOut(GoalId id) implements ForGoal {}

  record Report(GoalId id, GoalEvent event) implements ForGoal {}

  /** The goal may be, or may come to be, running; or it is proved not to be. */
  record SetLive(GoalId id, boolean live) implements ForGoal {}

  /** Nothing more will be said of the goal. */
  record Forget(GoalId id) implements ForGoal {}

  /** Ask all servers something harmless, to learn which of them still answer. */
  record Probe() implements Command {}

  record WarnOfSecondServer() implements Command {}
}
