package dev.belay.it.halting;

import dev.belay.core.NodeRegistry;
import dev.belay.core.Tree;
import dev.belay.core.TreeLoader;
import dev.belay.core.TreeOptions;
import dev.belay.it.support.ChildProcess;
import dev.belay.it.support.FastDds;
import dev.belay.it.support.Installed;
import dev.belay.it.support.TreeXml;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.halting.EndOnTick;
import dev.belay.ros2.halting.Mover;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Reach;
import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportOptions;
import dev.belay.ros2.transport.TransportProvider;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Opens nodes on a real transport: Fast DDS, or the one that {@code -Dbelay.transport} names. */
final class RealNodes {
  static final String TRANSPORT = System.getProperty("belay.transport", "fastdds");

  /** Another transport works with the sourced installation's types. */
  static final Distro DISTRO =
      !TRANSPORT.equals("fastdds") && "jazzy".equals(System.getenv("ROS_DISTRO"))
          ? Distro.JAZZY
          : Distro.HUMBLE;

  static final Interfaces INTERFACES = Interfaces.bundled(DISTRO);

  /** In place of an isolation key, for a process in a network namespace of the test's own. */
  static final String WHOLE_GRAPH = "graph";

  private RealNodes() {}

  static TransportOptions options(String node, String key) {
    Reach reach = key.equals(WHOLE_GRAPH) ? new Reach.Graph() : new Reach.Isolated(key);
    Map<String, String> environment = new HashMap<>(System.getenv());
    environment.putIfAbsent("ROS_HOME", FastDds.ROS_HOME);
    return new TransportOptions(NodeName.of(node), reach, INTERFACES, environment);
  }

  static Transport open(String node, String key) {
    return TransportProvider.named(TRANSPORT).open(options(node, key));
  }

  static RosContext.Builder context(String node, String key) {
    return RosContext.builder(open(node, key), INTERFACES);
  }

  /** A tree of the nodes Nav and Arm, and those of {@link EndOnTick}. */
  static Tree tree(RosContext ros, NodeRegistry registry, String xml) {
    registry
        .register(Mover.type("Nav", "nav", (node, hook) -> {}))
        .register(Mover.type("Arm", "arm", (node, hook) -> {}));
    EndOnTick.register(registry);
    return new TreeLoader(registry)
        .loadText(
            TreeXml.document("Main", xml),
            TreeOptions.builder().service(RosContext.class, ros).set("flag", false).build());
  }

  /** The command of a JVM on the same transport as this one. */
  static List<String> command(Class<?> main, String... arguments) {
    return ChildProcess.javaCommand(List.of("-Dbelay.transport=" + TRANSPORT), main, arguments);
  }

  /**
   * The command of {@code belay} on this transport, in an isolated network or in {@link
   * #WHOLE_GRAPH}.
   */
  static List<String> belay(String key, Object... arguments) {
    List<String> words = new ArrayList<>(Installed.words(arguments));
    words.addAll(
        1,
        List.of(
            "--distro=" + DISTRO.id(),
            "--transport=" + TRANSPORT,
            "--reach=" + options("any", key).reach().text()));
    return command(dev.belay.cli.Belay.class, words.toArray(String[]::new));
  }

  /** A node whose goal runs until it is cancelled, and that a loaded machine does not time out. */
  static String endless(String action, int order) {
    return "<RosAction type='example_interfaces/action/Fibonacci' action_name='%s' goal.order='%d'"
            .formatted(action, order)
        + " discovery_timeout='60000' stop_topic='stop' stop_type='std_msgs/msg/String' stop_message.data='%s'/>"
            .formatted(order);
  }

  /** Starts a command with the ROS installation that another transport may need. */
  static ChildProcess start(List<String> command) {
    return ChildProcess.start(command, environment());
  }

  static Map<String, String> environment() {
    return TRANSPORT.equals("fastdds") ? Map.of() : System.getenv();
  }
}
