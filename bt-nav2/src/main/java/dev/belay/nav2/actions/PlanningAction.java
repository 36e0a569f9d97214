package dev.belay.nav2.actions;

import dev.belay.core.NodeConfig;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.msg.ActionType;
import dev.belay.msg.Message;
import dev.belay.nav2.support.PoseAnchor;
import dev.belay.ros2.Remainder;
import dev.belay.ros2.tf.Transforms;
import java.util.List;
import java.util.Optional;

/** An action that moves nothing, and whose poses stay where they are when the tree plans again. */
abstract class PlanningAction<G> extends CodedAction<G> {
  private final Transforms transforms;
  private final PoseAnchor anchor;
  private List<PoseStamped> anchored = List.of();

  PlanningAction(NodeConfig config, ActionType<G, ?, ?> type, String defaultName) {
    super(config, type, defaultName);
    transforms = Transforms.onDemand(config);
    anchor = new PoseAnchor(config, transforms);
  }

  /** The poses to plan to as the ports have them, checked. */
  abstract List<PoseStamped> givenPoses();

  /** The given poses, as of the last {@link #canBuildGoal}, in a fixed frame. */
  final List<PoseStamped> poses() {
    return anchored;
  }

  @Override
  protected final boolean canBuildGoal() {
    Optional<List<PoseStamped>> fixed = anchor.anchor(givenPoses());
    if (fixed.isEmpty() && !transforms.isAwaited()) {
      throw new IllegalArgumentException(
          "the goal's frame may move with the robot, and " + transforms.whyUnanswered());
    }
    anchored = fixed.orElse(List.of());
    return fixed.isPresent();
  }

  @Override
  protected final boolean movesRobot() {
    return false;
  }

  @Override
  protected final Remainder<G> remainder(G interrupted, Optional<Message> feedback) {
    return new Remainder.Again<>();
  }
}
