package dev.belay.nav2.moveit;

import dev.belay.core.NodeType;
import java.util.List;

/** The nodes for MoveIt. */
public final class MoveItNodes {
  /** To register. */
  public static final List<NodeType> TYPES =
      List.of(
          Move.type(
              "MoveToJoints", "Moves a group to joint positions with MoveIt", JointTarget.FORM),
          Move.type("MoveToPose", "Moves a link to a pose with MoveIt", PoseTarget.FORM),
          Plan.type(
              "PlanToJoints", "Plans a move to joint positions with MoveIt", JointTarget.FORM),
          Plan.type("PlanToPose", "Plans a move to a pose with MoveIt", PoseTarget.FORM),
          ExecutePlan.TYPE);

  private MoveItNodes() {}
}
