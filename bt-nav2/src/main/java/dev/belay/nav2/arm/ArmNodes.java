package dev.belay.nav2.arm;

import dev.belay.core.NodeType;
import java.util.List;

/** The nodes for an arm and a gripper. */
public final class ArmNodes {
  /** To register. */
  public static final List<NodeType> TYPES = List.of(TrajectoryAction.TYPE, GripperAction.TYPE);

  private ArmNodes() {}
}
