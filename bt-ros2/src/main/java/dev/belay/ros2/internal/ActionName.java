package dev.belay.ros2.internal;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.Port;
import java.util.List;
import java.util.Optional;

/** The two ports, either of which names a node's action. */
public final class ActionName {
  private static final Input<String> ACTION_NAME =
      Port.input("action_name", String.class, "The action's name, if not the node's own");
  private static final Input<String> SERVER_NAME =
      Port.input("server_name", String.class, "Nav2's name for action_name");

  /** To register with the node's type. */
  public static final List<Port<?>> PORTS = List.of(ACTION_NAME, SERVER_NAME);

  private ActionName() {}

  /** In a node's constructor: checks the ports, and gives the name unless it is a {@code {key}}. */
  public static Optional<String> atLoad(NodeConfig config, String defaultName) {
    if (config.isGiven(ACTION_NAME) && config.isGiven(SERVER_NAME)) {
      config.reportError("gives both action_name and server_name", "keep one of them");
    }
    return key(config).isEmpty() ? Optional.of(read(config, defaultName)) : Optional.empty();
  }

  /** The blackboard key that holds the name, if one does. */
  public static Optional<String> key(NodeConfig config) {
    return config.keyOf(port(config));
  }

  /** The name now. A port that is given must have a value: the default could be another robot's. */
  public static String read(NodeConfig config, String defaultName) {
    Input<String> port = port(config);
    String name = config.isGiven(port) ? config.read(port) : defaultName;
    if (name.isEmpty()) {
      throw new IllegalArgumentException(port.name() + " has no value");
    }
    return name;
  }

  private static Input<String> port(NodeConfig config) {
    return config.isGiven(SERVER_NAME) ? SERVER_NAME : ACTION_NAME;
  }
}
