package dev.belay.ros2.action.protocol;

import dev.belay.ros2.action.GoalEvent;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.Stage;

/** What {@link GoalTracker} wants done. */
public sealed interface Command {
  /** A command about one goal. */
  sealed interface ForGoal extends Command {
    GoalId id();
  }

  /** Given at most once for each goal. */
  record SendGoal(GoalId id) implements ForGoal {}

  /** Given again until the goal is known to be cancelling. */
  record SendCancel(GoalId id) implements ForGoal {}

  /** A server answers it when the goal has ended. */
  record AskResult(GoalId id) implements ForGoal {}

  /** Send a goal that does nothing, to end this goal, which may be parked. */
  record PushOut(GoalId id) implements ForGoal {}

  /** Publish the goal's stop messages. */
  record PublishStop(GoalId id) implements ForGoal {}

  /** Tell the goal's handle and the observers. */
  record Tell(GoalId id, GoalEvent event) implements ForGoal {}

  /** The goal has come to another stage. */
  record Enter(GoalId id, Stage stage) implements ForGoal {}

  /** No more commands will come for the goal. */
  record Forget(GoalId id) implements ForGoal {}

  /** Ask all servers something harmless, to learn which of them still answer. */
  record Probe() implements Command {}

  /** Two servers have answered about one goal. */
  record WarnOfSecondServer() implements Command {}
}
