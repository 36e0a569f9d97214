package dev.belay.nav2;

import dev.belay.core.NodeRegistry;
import dev.belay.core.NodeType;
import dev.belay.interfaces.nav2_msgs.WaypointStatus;
import dev.belay.msg.Interfaces;
import dev.belay.nav2.actions.BehaviorActions;
import dev.belay.nav2.actions.CancelAction;
import dev.belay.nav2.actions.DockingActions;
import dev.belay.nav2.actions.FollowObjectAction;
import dev.belay.nav2.actions.FollowPathAction;
import dev.belay.nav2.actions.NavigationActions;
import dev.belay.nav2.actions.PlannerActions;
import dev.belay.nav2.actions.RouteActions;
import dev.belay.nav2.actions.ServiceNodes;
import dev.belay.nav2.arm.ArmNodes;
import dev.belay.nav2.conditions.BatteryConditions;
import dev.belay.nav2.conditions.ChangeConditions;
import dev.belay.nav2.conditions.CostChecks;
import dev.belay.nav2.conditions.DistanceTraveled;
import dev.belay.nav2.conditions.ErrorCodeConditions;
import dev.belay.nav2.conditions.InitialPoseReceived;
import dev.belay.nav2.conditions.OdometryConditions;
import dev.belay.nav2.conditions.PathCheck;
import dev.belay.nav2.conditions.Selector;
import dev.belay.nav2.conditions.TrackingBounds;
import dev.belay.nav2.flow.DistanceController;
import dev.belay.nav2.flow.GoalUpdatedController;
import dev.belay.nav2.flow.GoalUpdater;
import dev.belay.nav2.flow.NonblockingSequence;
import dev.belay.nav2.flow.PathLongerOnApproach;
import dev.belay.nav2.flow.PauseResumeController;
import dev.belay.nav2.flow.PersistentSequence;
import dev.belay.nav2.flow.PipelineSequence;
import dev.belay.nav2.flow.RateController;
import dev.belay.nav2.flow.RecoveryNode;
import dev.belay.nav2.flow.RoundRobin;
import dev.belay.nav2.flow.SingleTrigger;
import dev.belay.nav2.flow.SpeedController;
import dev.belay.nav2.moveit.MoveItNodes;
import dev.belay.nav2.poses.GoalListActions;
import dev.belay.nav2.poses.IsGoalNearby;
import dev.belay.nav2.poses.PathActions;
import dev.belay.nav2.poses.PoseNode;
import dev.belay.nav2.poses.TruncatePathLocal;
import dev.belay.nav2.support.Release;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.text.MessageConversions;
import java.util.List;
import java.util.stream.Stream;

/** Nav2's nodes under Nav2's IDs and ports, and the nodes for an arm and a gripper. */
public final class Nav2Nodes {
  private static final List<NodeType> TYPES =
      Stream.of(
              List.of(PipelineSequence.TYPE, RecoveryNode.TYPE, NonblockingSequence.TYPE),
              List.of(PersistentSequence.TYPE, PauseResumeController.TYPE),
              List.of(RateController.TYPE, DistanceController.TYPE, SpeedController.TYPE),
              List.of(GoalUpdatedController.TYPE, GoalUpdater.TYPE),
              List.of(PathLongerOnApproach.TYPE, SingleTrigger.TYPE),
              List.of(FollowPathAction.TYPE, DistanceTraveled.TYPE, TruncatePathLocal.TYPE),
              List.of(FollowObjectAction.TYPE, IsGoalNearby.TYPE),
              List.of(TrackingBounds.TYPE, InitialPoseReceived.TYPE),
              ArmNodes.TYPES,
              MoveItNodes.TYPES,
              NavigationActions.TYPES,
              PlannerActions.TYPES,
              RouteActions.TYPES,
              BehaviorActions.TYPES,
              DockingActions.TYPES,
              CancelAction.TYPES,
              ServiceNodes.TYPES,
              PathCheck.TYPES,
              CostChecks.TYPES,
              Selector.TYPES,
              PathActions.TYPES,
              GoalListActions.TYPES,
              PoseNode.TYPES,
              BatteryConditions.TYPES,
              OdometryConditions.TYPES,
              ChangeConditions.TYPES,
              ErrorCodeConditions.TYPES)
          .flatMap(List::stream)
          .toList();

  private Nav2Nodes() {}

  /**
   * Registers all the nodes, and the conversions that read poses and paths from text. Register your
   * own nodes afterwards, to replace any of these. A tree that uses them needs a {@link RosContext}
   * among its services.
   *
   * @param interfaces the interfaces of that context
   * @return the registry
   */
  public static NodeRegistry register(NodeRegistry registry, Interfaces interfaces) {
    MessageConversions.install(registry, interfaces);
    TYPES.forEach(registry::register);
    MessageConversions.installList(registry, interfaces, WaypointStatus.class);
    return registry.register(RoundRobin.type(new Release(interfaces)));
  }
}
