package dev.belay.ros2.nodes;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.Port;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.endpoint.Inquiry;
import dev.belay.ros2.transport.Qos;
import java.time.Duration;
import java.util.Optional;

/** The ports of the service and topic nodes. Each base class lists its own in {@code PORTS}. */
public final class RosPorts {
  /** The service, before remapping. It may be a {@code {key}}. */
  public static final Input<String> SERVICE_NAME =
      Port.input("service_name", String.class, "The service's name");

  /** The topic, before remapping. It may be a {@code {key}}. */
  public static final Input<String> TOPIC_NAME =
      Port.input("topic_name", String.class, "The topic's name");

  /** How long to wait for a server, a subscriber or the first data. */
  public static final Input<Duration> DISCOVERY_TIMEOUT =
      Port.input(
              "discovery_timeout",
              Duration.class,
              "How long to wait for the server or the data. If it is not given, the node also"
                  + " waits during the start-up time")
          .withDefault(Duration.ofSeconds(5));

  /** How long to wait for a response, from when the request was sent. */
  public static final Input<Duration> SERVER_TIMEOUT =
      Port.input("server_timeout", Duration.class, "How long to wait for a response")
          .withDefault(Duration.ofSeconds(5));

  /** The age past which a condition gives its cautious answer. Each node has its own default. */
  public static final Input<Duration> MAX_AGE =
      Port.input("max_age", Duration.class, "Older data counts as missing; 0 for no limit");

  /** Whether a latched message counts as missing once its publisher is gone. */
  public static final Input<Boolean> REQUIRE_PUBLISHER =
      Port.input(
              "require_publisher",
              Boolean.class,
              "Whether a latched message counts as missing after its publisher is gone")
          .withDefault(true);

  /** Changes {@link Qos#reliable}. */
  public static final Input<String> RELIABILITY =
      Port.input("reliability", String.class, "reliable or best_effort");

  /** Changes {@link Qos#transientLocal}. Latching also makes the topic reliable by default. */
  public static final Input<String> DURABILITY =
      Port.input("durability", String.class, "volatile or transient_local");

  /** Changes {@link Qos#depth}. */
  public static final Input<Integer> DEPTH =
      Port.input("depth", Integer.class, "How many messages are kept");

  private RosPorts() {}

  /** A name port that has a default, unless that is empty. */
  static Input<String> named(Input<String> port, String defaultName) {
    return defaultName.isEmpty() ? port : port.withDefault(defaultName);
  }

  /**
   * A port's value. A node type may have registered the port with another default, or not at all,
   * so this goes by the port's name.
   */
  static <T> Optional<T> setting(NodeConfig config, Input<T> port) {
    for (Port<?> declared : config.type().ports()) {
      if (declared instanceof Input<?> input && input.name().equals(port.name())) {
        @SuppressWarnings("unchecked") // An Input<T> has the type Class<T>.
        Class<T> type = (Class<T>) port.type();
        // A text port that was left blank reads as "", which is no setting.
        Optional<?> value =
            config.isGiven(input)
                ? Optional.of(config.read(input))
                : config.readOptional(input).filter(text -> !text.equals(""));
        return value.map(v -> config.converter().convert(v, type)).or(port::defaultValue);
      }
    }
    return port.defaultValue();
  }

  static boolean isRegistered(NodeConfig config, Input<?> port) {
    return config.type().ports().stream().anyMatch(declared -> declared.name().equals(port.name()));
  }

  static boolean requiresPublisher(NodeConfig config) {
    return setting(config, REQUIRE_PUBLISHER).orElseThrow();
  }

  static long nanos(NodeConfig config, Input<Duration> port) {
    return setting(config, port).orElse(Duration.ZERO).toNanos();
  }

  /**
   * Whether a node that has not seen the other end yet goes on waiting, because the start-up time
   * is not over and the tree gives no {@code discovery_timeout}.
   */
  public static boolean awaitsStartup(NodeConfig config) {
    return !config.isGiven(DISCOVERY_TIMEOUT)
        && !config.service(RosContext.class).startup().left().isZero();
  }

  /**
   * How long a node's service call waits, by its {@code discovery_timeout} and {@code
   * server_timeout}.
   */
  static Inquiry.Patience patience(NodeConfig config) {
    return new Inquiry.Patience(
        Duration.ofNanos(nanos(config, DISCOVERY_TIMEOUT)),
        !config.isGiven(DISCOVERY_TIMEOUT),
        Duration.ofNanos(nanos(config, SERVER_TIMEOUT)));
  }

  static String millis(long nanos) {
    return Duration.ofNanos(nanos).toMillis() + " ms";
  }

  /** Whether a port's value can only be known at a tick. */
  static boolean isKey(NodeConfig config, Input<?> port) {
    return config.type().ports().stream()
        .anyMatch(
            declared -> declared.name().equals(port.name()) && config.keyOf(declared).isPresent());
  }

  static boolean isQosKnown(NodeConfig config) {
    return !isKey(config, RELIABILITY) && !isKey(config, DURABILITY) && !isKey(config, DEPTH);
  }

  /** {@code usual}, changed by the QoS ports. */
  static Qos qos(NodeConfig config, Qos usual) {
    boolean latched =
        choice(config, DURABILITY, "transient_local", "volatile", usual.transientLocal());
    // Only a reliable subscriber is sure to get the messages from before it joined.
    boolean reliable =
        choice(config, RELIABILITY, "reliable", "best_effort", usual.reliable() || latched);
    return new Qos(reliable, latched, setting(config, DEPTH).orElse(usual.depth()));
  }

  private static boolean choice(
      NodeConfig config, Input<String> port, String yes, String no, boolean usual) {
    String given = setting(config, port).orElse(usual ? yes : no).strip();
    if (!given.equalsIgnoreCase(yes) && !given.equalsIgnoreCase(no)) {
      throw new IllegalArgumentException(
          port.name() + " is " + yes + " or " + no + ", not \"" + given + "\"");
    }
    return given.equalsIgnoreCase(yes);
  }
}
