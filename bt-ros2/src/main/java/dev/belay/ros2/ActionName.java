package dev.belay.ros2;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.Port;
import dev.belay.core.PortException;
import dev.belay.msg.ActionType;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.action.Readiness;
import dev.belay.ros2.graph.Need;
import dev.belay.ros2.graph.Needs;
import dev.belay.ros2.transport.Remapping;
import java.util.List;
import java.util.Optional;

/** The two ports, either of which names a node's action. */
public final class ActionName {
  private static final Input<String> ACTION_NAME =
      Port.input(
          "action_name",
          String.class,
          "The name of the action. It replaces the node's default name");
  private static final Input<String> SERVER_NAME =
      Port.input(
          "server_name", String.class, "The same as action_name. Nav2's trees use this name");

  /** To register with the node's type. */
  public static final List<Port<?>> PORTS = List.of(ACTION_NAME, SERVER_NAME);

  private ActionName() {}

  /**
   * In a node's constructor: checks the ports, tells {@link Needs} about the action, and returns
   * the action's name unless the port is a {@code {key}}.
   */
  public static Optional<String> atLoad(NodeConfig config, String type, String defaultName) {
    return atLoad(config, List.of(type), defaultName);
  }

  static Optional<String> atLoad(NodeConfig config, List<String> types, String defaultName) {
    if (config.isGiven(ACTION_NAME) && config.isGiven(SERVER_NAME)) {
      config.reportError("gives both action_name and server_name", "keep one of them");
    }
    Optional<String> name =
        key(config).isEmpty() ? Optional.of(read(config, defaultName)) : Optional.empty();
    Needs.note(config, () -> need(config, types, defaultName));
    return name;
  }

  private static Optional<String> key(NodeConfig config) {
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

  private static Need need(NodeConfig config, List<String> types, String defaultName) {
    String type = String.join(" or ", types);
    RosContext ros = config.service(RosContext.class);
    String name;
    try {
      name = read(config, defaultName);
    } catch (PortException e) {
      return Need.unnamed("action", key(config).orElseThrow(), type);
    }
    return new Need(
        "action",
        ros.resolve(Remapping.Kind.ACTION, name),
        type,
        Need.Level.ACTIVE,
        () ->
            TypeChoice.pick(ros, types, name)
                .map(
                    found ->
                        findingOf(ros.actionClient(ActionType.dynamic(found), name).readiness()))
                .orElseGet(Need.Finding.Missing::new));
  }

  private static Need.Finding findingOf(Readiness readiness) {
    if (readiness instanceof Readiness.Refused refused) {
      return refused.reason() == FailureReason.TYPE_MISMATCH
          ? new Need.Finding.Misfit(refused.why())
          : new Need.Finding.Inactive(refused.why());
    }
    if (readiness instanceof Readiness.Inactive inactive) {
      return new Need.Finding.Inactive(inactive.why());
    }
    return readiness instanceof Readiness.Ready
        ? new Need.Finding.Ready()
        : new Need.Finding.Missing();
  }
}
