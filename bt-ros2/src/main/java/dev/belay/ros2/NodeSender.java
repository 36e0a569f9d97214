package dev.belay.ros2;

import dev.belay.core.Node;
import dev.belay.ros2.action.Lease;
import dev.belay.ros2.action.Sender;
import java.util.Optional;

/** The tree node that sent a goal. */
public record NodeSender(Node node, GoalScope scope, Optional<Lease> lease, boolean waitsForStop)
    implements Sender {
  @Override
  public String label() {
    return node.config().path();
  }

  @Override
  public boolean isCleanup() {
    return scope.isInCleanup(node);
  }
}
