package dev.belay.ros2;

import dev.belay.core.Node;
import dev.belay.ros2.action.Sender;

/** The tree node that sent a goal. */
public record NodeSender(Node node, GoalScope scope) implements Sender {
  @Override
  public String label() {
    return node.config().path();
  }
}
