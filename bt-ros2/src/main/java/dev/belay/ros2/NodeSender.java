package dev.belay.ros2;

import dev.belay.core.Node;
import dev.belay.ros2.action.GoalSender;

/** The tree node that sent a goal. */
public record NodeSender(Node node, GoalScope scope) implements GoalSender {
  @Override
  public String label() {
    return node.config().path();
  }
}
