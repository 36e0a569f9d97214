package example;

import dev.belay.core.NodeRegistry;
import dev.belay.core.Tree;
import dev.belay.core.TreeLoader;
import dev.belay.core.TreeOptions;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.nav2.Nav2Nodes;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Reach;
import dev.belay.ros2.transport.TransportOptions;
import dev.belay.ros2.transport.TransportProvider;
import dev.belay.sim.robot.SimulatedRobot;
import java.util.Map;

public final class Main {
  private static final Interfaces INTERFACES = Interfaces.bundled(Distro.JAZZY);
  private static final String TREE =
      """
      <root BTCPP_format="4">
        <BehaviorTree ID="Main"><NavigateToPose goal="0.5;0;0" discovery_timeout="30000"/></BehaviorTree>
      </root>""";

  public static void main(String[] arguments) {
    NodeRegistry registry = new NodeRegistry();
    Nav2Nodes.register(registry, INTERFACES);
    Reach reach = Reach.Isolated.fresh();
    try (RosContext robot = join("robot", reach);
        RosContext ros = join("mission", reach)) {
      SimulatedRobot.start(robot);
      TreeOptions options = TreeOptions.builder().service(RosContext.class, ros).build();
      try (Tree tree = new TreeLoader(registry).loadText(TREE, options)) {
        System.out.println("The tree ended with " + tree.run());
      }
    }
  }

  private static RosContext join(String node, Reach reach) {
    var options = new TransportOptions(NodeName.of(node), reach, INTERFACES, Map.of());
    return RosContext.builder(TransportProvider.named("fastdds").open(options), INTERFACES).build();
  }
}
