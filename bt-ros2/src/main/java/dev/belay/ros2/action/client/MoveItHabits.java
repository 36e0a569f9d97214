package dev.belay.ros2.action.client;

import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import dev.belay.ros2.action.SendOptions;
import dev.belay.ros2.action.StopMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * What MoveIt's servers need beyond the action protocol. It depends only on an action's type, so
 * that it applies to every node and client, a user's own too.
 *
 * <p>A cancel does not stop {@code execute_trajectory}, nor Humble's {@code move_action}. The arm
 * stops at a message on a topic, and only if that comes while a trajectory is being executed.
 */
final class MoveItHabits {
  /** In the namespace of {@code move_group}, as its actions are. */
  private static final String EVENTS = "trajectory_execution_event";

  private static final String PLAN_ONLY = "planning_options.plan_only";
  private static final Set<String> EXECUTING =
      Set.of(
          "moveit_msgs/action/ExecuteTrajectory_Goal",
          "moveit_msgs/action/MoveGroup_Goal",
          "moveit_msgs/action/MoveGroupSequence_Goal");

  private MoveItHabits() {}

  /**
   * The options with MoveIt's stop message, if the goal needs it.
   *
   * @param topics resolves a topic's name in the action's namespace
   */
  static SendOptions withStop(
      SendOptions options, Message goal, Interfaces interfaces, UnaryOperator<String> topics) {
    if (!options.movesRobot() || !executes(goal)) {
      return options;
    }
    Message stop = interfaces.message("std_msgs/msg/String").defaults().with("data", "stop");
    List<StopMessage> messages = new ArrayList<>(options.stopMessages());
    messages.add(new StopMessage(topics.apply(EVENTS), stop).asEssential());
    return options.withStopMessages(messages);
  }

  /** A goal that only plans gets no stop message, which would stop another goal's motion. */
  private static boolean executes(Message goal) {
    return EXECUTING.contains(goal.layout().name())
        && !(goal.layout().has(PLAN_ONLY) && goal.getBoolean(PLAN_ONLY));
  }
}
