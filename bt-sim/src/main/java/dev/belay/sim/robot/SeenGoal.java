package dev.belay.sim.robot;

import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.GoalState;
import java.util.OptionalLong;

/**
 * A goal that one of the robot's servers accepted, as it stood at one moment. Times are on the
 * scheduler of the robot's context.
 *
 * @param action the server's name before remapping, such as {@code follow_path}
 * @param goal the goal's record, such as a {@code FollowPath.Goal}
 * @param cancelNanos when the cancel arrived, if one has
 * @param endNanos when it ended, if it has
 * @param reason why it was aborted; otherwise empty
 */
public record SeenGoal(
    String action,
    GoalId id,
    Object goal,
    GoalState state,
    long startNanos,
    OptionalLong cancelNanos,
    OptionalLong endNanos,
    String reason) {
  SeenGoal canceling(long nanos) {
    return new SeenGoal(
        action, id, goal, GoalState.CANCELING, startNanos, OptionalLong.of(nanos), endNanos, "");
  }

  SeenGoal ended(GoalState end, String why, long nanos) {
    return new SeenGoal(
        action, id, goal, end, startNanos, cancelNanos, OptionalLong.of(nanos), why);
  }
}
