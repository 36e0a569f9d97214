package dev.belay.nav2.actions;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.nav2_msgs.ClearCostmapAroundPose;
import dev.belay.interfaces.nav2_msgs.ClearCostmapAroundRobot;
import dev.belay.interfaces.nav2_msgs.ClearCostmapExceptRegion;
import dev.belay.interfaces.nav2_msgs.ClearEntireCostmap;
import dev.belay.interfaces.nav2_msgs.IsPathValid;
import dev.belay.interfaces.nav_msgs.Path;
import dev.belay.interfaces.std_srvs.Empty;
import dev.belay.msg.ServiceType;
import dev.belay.nav2.support.Checks;
import dev.belay.ros2.nodes.RosServiceCondition;
import dev.belay.ros2.nodes.RosServiceNode;
import dev.belay.ros2.tf.Geometry;
import java.util.List;
import java.util.function.Function;

/** The nodes that call one of Nav2's services. */
public final class ServiceNodes {
  private static final Input<Double> RESET_DISTANCE =
      Port.input("reset_distance", Double.class, "The size of the area, in metres")
          .withDefault(1.0);
  private static final Input<PoseStamped> POSE =
      Port.input("pose", PoseStamped.class, "The centre of the area");
  private static final Input<Path> PATH =
      Port.input("path", Path.class, "The path; one with no value is not valid");

  /** To register. */
  public static final List<NodeType> TYPES =
      List.of(
          clearing(
              "Clears a costmap",
              ClearEntireCostmap.TYPE,
              node -> ClearEntireCostmap.Request.builder().build()),
          clearing(
              "Clears a costmap around the robot",
              ClearCostmapAroundRobot.TYPE,
              node -> new ClearCostmapAroundRobot.Request((float) distance(node)),
              RESET_DISTANCE),
          clearing(
              "Clears a costmap, except around the robot",
              ClearCostmapExceptRegion.TYPE,
              node -> new ClearCostmapExceptRegion.Request((float) distance(node)),
              RESET_DISTANCE),
          clearing(
              "Clears a costmap around a pose",
              ClearCostmapAroundPose.TYPE,
              node ->
                  new ClearCostmapAroundPose.Request(
                      Checks.pose(POSE, node.read(POSE)), distance(node)),
              POSE,
              RESET_DISTANCE),
          NodeType.action("ReinitializeGlobalLocalization", Relocalize::new)
              .withDescription("Makes AMCL search the whole map for the robot")
              .withPorts(RosServiceNode.PORTS),
          NodeType.condition("IsPathValid", PathCheck::new)
              .withDescription(
                  "Whether the planner finds a path still free; with no answer, it is not")
              .withPorts(PATH)
              .withPorts(RosServiceCondition.PORTS));

  private ServiceNodes() {}

  private static double distance(NodeConfig node) {
    return Checks.finite(RESET_DISTANCE, node.read(RESET_DISTANCE));
  }

  /** The node has the name of the service's type. There are two costmaps, so no default service. */
  private static <Q, R> NodeType clearing(
      String description,
      ServiceType<Q, R> type,
      Function<NodeConfig, Q> requests,
      Port<?>... ports) {
    String id = type.name().substring(type.name().lastIndexOf('/') + 1);
    return NodeType.action(
            id,
            config ->
                new RosServiceNode<>(config, type, "") {
                  @Override
                  protected Q request() {
                    CodedAction.countRecovery(blackboard());
                    return requests.apply(config);
                  }
                })
        .withDescription(description)
        .withPorts(ports)
        .withPorts(RosServiceNode.PORTS);
  }

  private static final class Relocalize extends RosServiceNode<Empty.Request, Empty.Response> {
    Relocalize(NodeConfig config) {
      super(config, Empty.TYPE, "reinitialize_global_localization");
    }

    @Override
    protected Empty.Request request() {
      return new Empty.Request();
    }
  }

  private static final class PathCheck
      extends RosServiceCondition<IsPathValid.Request, IsPathValid.Response> {
    PathCheck(NodeConfig config) {
      super(config, IsPathValid.TYPE, "is_path_valid");
    }

    @Override
    protected IsPathValid.Request request() {
      return new IsPathValid.Request(readOptional(PATH).orElse(Geometry.NO_PATH));
    }

    @Override
    protected boolean test(IsPathValid.Request request, IsPathValid.Response response) {
      return response.isValid() && !request().path().poses().isEmpty();
    }
  }
}
