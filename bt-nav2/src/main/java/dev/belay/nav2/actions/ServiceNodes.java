package dev.belay.nav2.actions;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.Status;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.nav2_msgs.ClearCostmapAroundPose;
import dev.belay.interfaces.nav2_msgs.ClearCostmapAroundRobot;
import dev.belay.interfaces.nav2_msgs.ClearCostmapExceptRegion;
import dev.belay.interfaces.nav2_msgs.ClearEntireCostmap;
import dev.belay.interfaces.nav2_msgs.Toggle;
import dev.belay.interfaces.std_srvs.Empty;
import dev.belay.msg.ServiceType;
import dev.belay.msg.TypedMessage;
import dev.belay.nav2.support.Checks;
import dev.belay.nav2.support.Release;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.nodes.RosServiceNode;
import java.util.List;
import java.util.function.Function;

/** The nodes that call one of Nav2's services. */
public final class ServiceNodes {
  private static final Input<Double> RESET_DISTANCE =
      Port.input("reset_distance", Double.class, "The size of the area, in metres")
          .withDefault(1.0);
  private static final Input<PoseStamped> POSE =
      Port.input("pose", PoseStamped.class, "The centre of the area");
  private static final Input<List<String>> PLUGINS =
      Port.listInput(
          "plugins",
          String.class,
          "The layers to clear. The default is all layers. Needs Lyrical or later");
  private static final Input<Boolean> ENABLE =
      Port.input("enable", Boolean.class, "Whether the monitor is on afterwards").withDefault(true);

  /** To register. */
  public static final List<NodeType> TYPES =
      List.of(
          clearing(
              "Clears a costmap",
              ClearEntireCostmap.TYPE,
              node -> ClearEntireCostmap.Request.builder().plugins(plugins(node)).build()),
          clearing(
              "Clears a costmap around the robot",
              ClearCostmapAroundRobot.TYPE,
              node -> new ClearCostmapAroundRobot.Request((float) distance(node), plugins(node)),
              RESET_DISTANCE),
          clearing(
              "Clears a costmap, except around the robot",
              ClearCostmapExceptRegion.TYPE,
              node -> new ClearCostmapExceptRegion.Request((float) distance(node), plugins(node)),
              RESET_DISTANCE),
          clearing(
              "Clears a costmap around a pose",
              ClearCostmapAroundPose.TYPE,
              node ->
                  new ClearCostmapAroundPose.Request(
                      Checks.pose(POSE, node.read(POSE)), distance(node), plugins(node)),
              POSE,
              RESET_DISTANCE),
          NodeType.action(
                  "ReinitializeGlobalLocalization",
                  config ->
                      new Call<>(
                          config,
                          Empty.TYPE,
                          "reinitialize_global_localization",
                          node -> new Empty.Request()))
              .withDescription("Makes AMCL search the whole map for the robot")
              .withPorts(RosServiceNode.PORTS),
          NodeType.action(
                  "ToggleCollisionMonitor",
                  config ->
                      new Call<>(
                          config,
                          Toggle.TYPE,
                          "collision_monitor/toggle",
                          node -> new Toggle.Request(node.read(ENABLE))))
              .withDescription("Switches the collision monitor on or off")
              .withPorts(ENABLE)
              .withPorts(RosServiceNode.PORTS));

  private ServiceNodes() {}

  /** A port that is given must have a value, since an empty list means all layers. */
  private static List<String> plugins(NodeConfig node) {
    return node.isGiven(PLUGINS) ? node.read(PLUGINS) : List.of();
  }

  private static double distance(NodeConfig node) {
    return Checks.finite(RESET_DISTANCE, node.read(RESET_DISTANCE));
  }

  /** The node has the name of the service's type. There are two costmaps, so no default service. */
  private static <Q, R extends TypedMessage> NodeType clearing(
      String description,
      ServiceType<Q, R> type,
      Function<NodeConfig, Q> requests,
      Port<?>... ports) {
    Function<NodeConfig, Q> counted =
        node -> {
          CodedAction.countRecovery(node.blackboard());
          return requests.apply(node);
        };
    String id = type.name().substring(type.name().lastIndexOf('/') + 1);
    return NodeType.action(id, config -> new Call<>(config, type, "", counted))
        .withDescription(description)
        .withPorts(ports)
        .withPorts(PLUGINS)
        .withPorts(RosServiceNode.PORTS);
  }

  private static final class Call<Q, R extends TypedMessage> extends RosServiceNode<Q, R> {
    private final Function<NodeConfig, Q> requests;
    private final Release release;

    Call(
        NodeConfig config,
        ServiceType<Q, R> type,
        String defaultName,
        Function<NodeConfig, Q> requests) {
      super(config, type, defaultName);
      this.requests = requests;
      release = Release.of(config);
      release.require(config, type);
    }

    @Override
    protected Q request() {
      return requests.apply(config());
    }

    @Override
    protected Status onResponse(R response) {
      if (release.succeeded(response)) {
        return Status.SUCCESS;
      }
      String words = response instanceof Toggle.Response toggle ? ": " + toggle.message() : "";
      return fail(
          FailureReason.UNSUCCESSFUL, "the service answered that it did not succeed" + words);
    }
  }
}
