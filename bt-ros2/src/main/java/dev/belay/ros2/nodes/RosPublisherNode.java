package dev.belay.ros2.nodes;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.Port;
import dev.belay.core.PortException;
import dev.belay.core.StatefulAction;
import dev.belay.core.Status;
import dev.belay.msg.MessageType;
import dev.belay.ros2.ErrorPorts;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.endpoint.SharedEndpoints;
import dev.belay.ros2.graph.Need;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.TransportException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * An action that publishes one message.
 *
 * <p>A message that is sent before discovery is over reaches nobody. So while a publisher is new
 * (in its first {@code discovery_timeout}) and has no subscriber, the node is RUNNING; after that
 * it publishes whether or not anybody listens. With {@code min_subscribers} it waits for that many,
 * and fails without them.
 *
 * @param <T> the message
 */
public abstract class RosPublisherNode<T> extends StatefulAction {
  private static final Input<Duration> DISCOVERY_TIMEOUT =
      Port.input("discovery_timeout", Duration.class, "How long to wait for subscribers")
          .withDefault(Duration.ofSeconds(2));
  private static final Input<Integer> MIN_SUBSCRIBERS =
      Port.input("min_subscribers", Integer.class, "The node fails if fewer ROS nodes subscribe")
          .withDefault(0);

  /** Register these with the node's own ports. */
  public static final List<Port<?>> PORTS =
      List.of(
          RosPorts.TOPIC_NAME,
          DISCOVERY_TIMEOUT,
          MIN_SUBSCRIBERS,
          RosPorts.RELIABILITY,
          RosPorts.DURABILITY,
          RosPorts.DEPTH,
          ErrorPorts.ERROR,
          ErrorPorts.ERROR_MSG);

  private final MessageType<T> type;
  private final NamedEndpoint<SharedEndpoints.Outlet> topic;
  private final ErrorPorts errors;
  private long startedAt;
  private boolean hadEnough;

  /**
   * Uses {@code defaultName} if the tree gives no {@code topic_name}. If the default is empty, the
   * tree must give a name.
   */
  protected RosPublisherNode(NodeConfig config, MessageType<T> type, String defaultName) {
    this(config, type, RosPorts.named(RosPorts.TOPIC_NAME, defaultName), Qos.DEFAULT);
  }

  /** For a node with a name port or a default QoS of its own. */
  protected RosPublisherNode(
      NodeConfig config, MessageType<T> type, Input<String> namePort, Qos qos) {
    super(config);
    this.type = type;
    this.errors = new ErrorPorts(config);
    this.topic =
        NamedEndpoint.topic(
            config,
            type,
            namePort,
            qos,
            (ros, name) ->
                SharedEndpoints.of(ros).outlet(name, type.name(), RosPorts.qos(config, qos)));
    topic.noteNeed(
        type.name(),
        config.isGiven(MIN_SUBSCRIBERS) ? Need.Level.FOUND : Need.Level.OPTIONAL,
        outlet -> Need.Finding.of(outlet.endpoint()));
  }

  /**
   * Builds the message, in the tick that sends it. An {@link IllegalArgumentException} or a port
   * that cannot be read fails the node with {@link FailureReason#INVALID_INPUT}.
   */
  protected abstract T message();

  @Override
  protected final Status onStart() {
    startedAt = topic.ros().scheduler().nanos();
    return onRunning();
  }

  @Override
  protected final Status onRunning() {
    try {
      SharedEndpoints.Outlet outlet = topic.get();
      long now = topic.ros().scheduler().nanos();
      long discovery = RosPorts.nanos(config(), DISCOVERY_TIMEOUT);
      int needed = RosPorts.setting(config(), MIN_SUBSCRIBERS).orElse(0);
      int found = outlet.endpoint().peers().size();
      Optional<String> mismatch = outlet.endpoint().typeMismatch();
      if (mismatch.isPresent()) {
        return errors.fail(FailureReason.TYPE_MISMATCH, mismatch.get());
      }
      hadEnough |= found >= needed;
      if (!hadEnough && RosPorts.awaitsStartup(config())) {
        topic.ros().startup().tell(startedAt, () -> "subscribers of " + outlet.name());
        return Status.RUNNING;
      }
      if (found < needed) {
        return now - startedAt < discovery
            ? Status.RUNNING
            : errors.fail(
                FailureReason.NO_SUBSCRIBER,
                outlet.name() + " has " + found + " of the " + needed + " subscribers needed");
      }
      if (found == 0 && !outlet.qos().transientLocal() && now - outlet.openedAt() < discovery) {
        return Status.RUNNING;
      }
      outlet.endpoint().publish(type.toMessage(message(), outlet.layout()));
    } catch (IllegalArgumentException | PortException | TransportException e) {
      return errors.fail(e);
    }
    return errors.clear();
  }

  @Override
  protected final void onHalted() {}

  @Override
  protected final Status onResume() {
    return onStart();
  }
}
