package dev.belay.nav2.moveit;

import dev.belay.core.NodeConfig;
import dev.belay.core.Port;
import dev.belay.interfaces.moveit_msgs.Constraints;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** Where a move is to end. */
sealed interface Target permits JointTarget, PoseTarget {
  /**
   * One way to give a target in XML.
   *
   * @param atLoad checks the ports in a node's constructor
   * @param read throws an {@link IllegalArgumentException} for values that make no sense
   */
  record Form(
      List<Port<?>> ports, Consumer<NodeConfig> atLoad, Function<NodeConfig, Target> read) {}

  /** As MoveIt's planners take it. */
  Constraints constraints();
}
