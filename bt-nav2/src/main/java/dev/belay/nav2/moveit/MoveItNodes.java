package dev.belay.nav2.moveit;

import dev.belay.core.NodeType;
import java.util.List;

/** The nodes for MoveIt. */
public final class MoveItNodes {
  /** To register. */
  public static final List<NodeType> TYPES =
      List.of(
          Move.type("MoveToJoints", "Has MoveIt move a group to joint values", JointTarget.FORM),
          Move.type("MoveToPose", "Has MoveIt move a link to a pose", PoseTarget.FORM),
          Plan.type("PlanToJoints", "Has MoveIt plan a move to joint values", JointTarget.FORM),
          Plan.type("PlanToPose", "Has MoveIt plan a move to a pose", PoseTarget.FORM),
          ExecutePlan.TYPE);

  private MoveItNodes() {}
}
