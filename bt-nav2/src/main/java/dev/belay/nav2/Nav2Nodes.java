package dev.belay.nav2;

import dev.belay.core.NodeRegistry;
import dev.belay.core.NodeType;
import dev.belay.msg.Interfaces;
import dev.belay.nav2.actions.BehaviorActions;
import dev.belay.nav2.actions.CancelAction;
import dev.belay.nav2.actions.DockingActions;
import dev.belay.nav2.actions.FollowPathAction;
import dev.belay.nav2.actions.NavigationActions;
import dev.belay.nav2.actions.PlannerActions;
import dev.belay.nav2.actions.ServiceNodes;
import dev.belay.nav2.arm.ArmNodes;
import dev.belay.nav2.conditions.BatteryConditions;
import dev.belay.nav2.conditions.ChangeConditions;
import dev.belay.nav2.conditions.DistanceTraveled;
import dev.belay.nav2.conditions.ErrorCodeConditions;
import dev.belay.nav2.conditions.Selector;
import dev.belay.nav2.flow.DistanceController;
import dev.belay.nav2.flow.GoalUpdatedController;
import dev.belay.nav2.flow.GoalUpdater;
import dev.belay.nav2.flow.PathLongerOnApproach;
import dev.belay.nav2.flow.PipelineSequence;
import dev.belay.nav2.flow.RateController;
import dev.belay.nav2.flow.RecoveryNode;
import dev.belay.nav2.flow.RoundRobin;
import dev.belay.nav2.flow.SingleTrigger;
import dev.belay.nav2.flow.SpeedController;
import dev.belay.nav2.poses.PathActions;
import dev.belay.nav2.poses.PoseNode;
import dev.belay.nav2.poses.TruncatePathLocal;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.text.MessageConversions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Nav2's nodes under Nav2's IDs and ports, and the nodes for an arm and a gripper. */
public final class Nav2Nodes {
  private static final List<NodeType> TYPES =
      Stream.of(
              List.of(PipelineSequence.TYPE, RecoveryNode.TYPE, RoundRobin.TYPE),
              List.of(RateController.TYPE, DistanceController.TYPE, SpeedController.TYPE),
              List.of(GoalUpdatedController.TYPE, GoalUpdater.TYPE),
              List.of(PathLongerOnApproach.TYPE, SingleTrigger.TYPE),
              List.of(FollowPathAction.TYPE, DistanceTraveled.TYPE, TruncatePathLocal.TYPE),
              ArmNodes.TYPES,
              NavigationActions.TYPES,
              PlannerActions.TYPES,
              BehaviorActions.TYPES,
              DockingActions.TYPES,
              CancelAction.TYPES,
              ServiceNodes.TYPES,
              Selector.TYPES,
              PathActions.TYPES,
              PoseNode.TYPES,
              BatteryConditions.TYPES,
              ChangeConditions.TYPES,
              ErrorCodeConditions.TYPES)
          .flatMap(List::stream)
          .toList();

  /** The other nodes in the palettes of Humble, Jazzy and Kilted, with what to use instead. */
  private static final Map<String, String> LACKING =
      Map.of(
          "ComputeRoute", "send its goal with RosAction",
          "ComputeAndTrackRoute", "send its goal with RosAction",
          "InitialPoseReceived", "use TransformAvailable, from map to base_link",
          "IsStuck", "add it as a plugin",
          "IsStopped", "read the odometry with RosReadTopic",
          "WouldARouteRecoveryHelp", "use AreErrorCodesPresent",
          "RemoveInCollisionGoals", "add it as a plugin",
          "AppendGoalPoseToGoals", "add it as a plugin",
          "ExtractRouteNodesAsGoals", "add it as a plugin",
          "GetNextFewGoals", "add it as a plugin");

  private Nav2Nodes() {}

  /**
   * Registers all the nodes, and the conversions that read poses and paths from text. Register your
   * own nodes afterwards, to replace any of these. A tree that uses them needs a {@link RosContext}
   * among its services.
   *
   * @param interfaces those of that context
   * @return the registry
   */
  public static NodeRegistry register(NodeRegistry registry, Interfaces interfaces) {
    MessageConversions.install(registry, interfaces);
    TYPES.forEach(registry::register);
    return registry.registerUnknownNodeHint(
        id ->
            Optional.ofNullable(LACKING.get(id))
                .map(advice -> "it is a Nav2 node that Belay lacks: " + advice));
  }
}
