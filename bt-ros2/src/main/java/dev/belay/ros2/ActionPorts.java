package dev.belay.ros2;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.Port;
import dev.belay.ros2.action.InnerActions;
import dev.belay.ros2.action.SendOptions;
import dev.belay.ros2.action.Sender;
import java.time.Duration;
import java.util.List;

/** The ports that every action node has. */
final class ActionPorts {

  static final Input<Duration> DISCOVERY_TIMEOUT =
      millis(
              "discovery_timeout",
              "to look for the server. If it is not given, the node also waits during the"
                  + " start-up time")
          .withDefault(SendOptions.DEFAULT_TIMEOUT);
  static final Input<Duration> SERVER_TIMEOUT =
      millis("server_timeout", "that the server may take to accept the goal")
          .withDefault(SendOptions.DEFAULT_TIMEOUT);
  static final Input<Duration> FEEDBACK_TIMEOUT =
      millis(
          "feedback_timeout",
          "that may pass without feedback. There is no limit if it is 0 or not given");
  static final Input<Duration> STOP_TIMEOUT =
      millis(
          "stop_timeout",
          "that the goal may take to stop. The default is the ROS parameter stop_timeout");
  static final Input<Boolean> WAIT_FOR_STOP =
      Port.input(
              "wait_for_stop",
              Boolean.class,
              "Whether the goal is sent only after cancelled goals have stopped")
          .withDefault(true);
  static final Input<Boolean> MOVES_ROBOT =
      Port.input(
          "moves_robot",
          Boolean.class,
          "If false, other goals do not wait for this goal to stop, and it never triggers"
              + " the escalation hook. The default is true, except for planners and Wait");
  static final Input<List<String>> INNER_ACTIONS =
      Port.listInput(
          "inner_actions",
          String.class,
          "More actions that the server sends its own goals to. Belay cancels those too");

  static final Input<List<String>> USES =
      Port.listInput(
          "uses",
          String.class,
          "The resources that the node commands, such as base, or none. It replaces the"
              + " node's default");

  static final Input<Boolean> RESUMABLE =
      Port.input(
          "resumable",
          Boolean.class,
          "Whether the goal may be sent again after a pause or a restart. The default"
              + " depends on the node");

  /** All but those of {@link ActionName}. */
  static final List<Port<?>> ALL =
      List.of(
          DISCOVERY_TIMEOUT,
          SERVER_TIMEOUT,
          FEEDBACK_TIMEOUT,
          STOP_TIMEOUT,
          WAIT_FOR_STOP,
          MOVES_ROBOT,
          INNER_ACTIONS,
          USES,
          RESUMABLE,
          ErrorPorts.ERROR,
          ErrorPorts.ERROR_MSG);

  private ActionPorts() {}

  private static Input<Duration> millis(String name, String purpose) {
    return Port.input(name, Duration.class, "Milliseconds " + purpose);
  }

  /** Refuses, at load, the literals that could never work. */
  static void check(NodeConfig config) {

    for (Input<Duration> port :
        List.of(DISCOVERY_TIMEOUT, SERVER_TIMEOUT, FEEDBACK_TIMEOUT, STOP_TIMEOUT)) {
      if (config.isGiven(port) && config.keyOf(port).isEmpty()) {
        duration(config, port);
      }
    }
  }

  static SendOptions options(
      NodeConfig config, RosContext ros, boolean movesRobot, InnerActions inner, Sender sender) {
    return new SendOptions(
        duration(config, DISCOVERY_TIMEOUT),
        config.isGiven(DISCOVERY_TIMEOUT) ? Duration.ZERO : ros.startup().left(),
        duration(config, SERVER_TIMEOUT),
        config.isGiven(STOP_TIMEOUT) ? duration(config, STOP_TIMEOUT) : ros.stopTimeout(),
        config.isGiven(MOVES_ROBOT) ? config.read(MOVES_ROBOT) : movesRobot,
        false,
        inner,
        List.of(),
        sender);
  }

  /** Zero if it is off. */
  static Duration feedbackTimeout(NodeConfig config) {
    return config.isGiven(FEEDBACK_TIMEOUT) ? duration(config, FEEDBACK_TIMEOUT) : Duration.ZERO;
  }

  /** Whether a node that has looked for its server for so many nanoseconds should give up. */
  static boolean isDiscoveryOver(NodeConfig config, RosContext ros, long waited) {
    return waited >= duration(config, DISCOVERY_TIMEOUT).toNanos()
        && (config.isGiven(DISCOVERY_TIMEOUT) || ros.startup().left().isZero());
  }

  private static Duration duration(NodeConfig config, Input<Duration> port) {
    Duration time = config.read(port);
    if (time.isZero() && port != FEEDBACK_TIMEOUT) {
      throw new IllegalArgumentException(port + " must be above 0 ms, not 0");
    }
    return time;
  }
}
