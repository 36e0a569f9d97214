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
      millis("discovery_timeout", "to find the server; if not given, also all of start-up")
          .withDefault(SendOptions.DEFAULT_TIMEOUT);
  static final Input<Duration> SERVER_TIMEOUT =
      millis("server_timeout", "for the goal to be accepted")
          .withDefault(SendOptions.DEFAULT_TIMEOUT);
  static final Input<Duration> FEEDBACK_TIMEOUT =
      millis("feedback_timeout", "of silence while the goal runs; off if not given or 0");
  static final Input<Duration> STOP_TIMEOUT =
      millis("stop_timeout", "for the goal to stop; the run's if not given");
  static final Input<Boolean> WAIT_FOR_STOP =
      Port.input("wait_for_stop", Boolean.class, "Whether the goal waits for others to stop")
          .withDefault(true);
  static final Input<Boolean> MOVES_ROBOT =
      Port.input(
          "moves_robot",
          Boolean.class,
          "If false, the goal holds no other and never escalates; true but for planners and Wait");
  static final Input<List<String>> INNER_ACTIONS =
      Port.listInput("inner_actions", String.class, "More actions that its server sends goals to");

  static final Input<List<String>> USES =
      Port.listInput(
          "uses", String.class, "What it commands, such as base, in place of its type's; or none");

  static final Input<Boolean> RESUMABLE =
      Port.input(
          "resumable",
          Boolean.class,
          "Whether an interrupted goal may be sent again; its type's rule if not given");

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
