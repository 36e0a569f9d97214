package dev.belay.mission.navigator;

import dev.belay.interfaces.geometry_msgs.Point;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.msg.ActionLayout;
import dev.belay.msg.Message;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.action.ServerGoal;
import java.time.Instant;
import java.util.List;
import java.util.Locale;

/**
 * A goal that has been checked.
 *
 * @param poses in the global frame
 * @param since when it came, in ROS time
 */
record Order(
    ServerGoal<Message, Message, Message> goal,
    ActionLayout layout,
    TreeSupply trees,
    TreeCatalog.Choice choice,
    List<PoseStamped> poses,
    Instant since) {
  Settings.Lane lane() {
    return trees.lane;
  }

  boolean isCancelled() {
    return goal.state() == GoalState.CANCELING;
  }

  /** Whether the tree that runs for the other goal can continue with this one. */
  boolean canTakeOver(Order other) {
    return trees.equals(other.trees) && choice.equals(other.choice);
  }

  @Override
  public String toString() {
    return lane().kind().action
        + (poses.isEmpty() ? "" : describe(poses.get(poses.size() - 1).pose().position()));
  }

  private static String describe(Point end) {
    return String.format(Locale.ROOT, " to %.2f;%.2f", end.x(), end.y());
  }
}
