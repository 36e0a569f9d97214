package dev.belay.ros2.nodes;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeConfigException;
import dev.belay.core.PortException;
import dev.belay.msg.MessageType;
import dev.belay.msg.ServiceType;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.endpoint.SharedClient;
import dev.belay.ros2.endpoint.SharedEndpoints;
import dev.belay.ros2.graph.Need;
import dev.belay.ros2.graph.Needs;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.Remapping;
import dev.belay.ros2.transport.TransportException;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A node's endpoint, which follows the node's name port.
 *
 * <p>If the ports are literals, it is checked and opened at load, so that discovery is usually over
 * by the first tick.
 */
final class NamedEndpoint<E> {
  /** Opens an endpoint, or finds one that is shared. */
  interface Opener<E> {
    E open(RosContext ros, String resolvedName);
  }

  private final NodeConfig config;
  private final RosContext ros;
  private final Input<String> namePort;
  private final Setting<String> givenName;
  private final Remapping.Kind kind;
  private final Opener<E> opener;
  private final UnaryOperator<String> naming;
  private String name = "";
  private @Nullable E endpoint;

  private NamedEndpoint(
      NodeConfig config,
      Input<String> namePort,
      Remapping.Kind kind,
      UnaryOperator<String> naming,
      Opener<E> opener) {
    this.naming = naming;
    this.config = config;
    this.ros = config.service(RosContext.class);
    this.namePort = namePort;
    this.givenName = new Setting<>(config, namePort);
    this.kind = kind;
    this.opener = opener;
  }

  static NamedEndpoint<SharedClient> service(
      NodeConfig config, ServiceType<?, ?> type, Input<String> namePort) {
    return service(config, type.name(), namePort, UnaryOperator.identity());
  }

  /** One of the services of the node that the port names. */
  static NamedEndpoint<SharedClient> ofNode(
      NodeConfig config, String type, Input<String> nodePort, String service) {
    return service(
        config,
        type,
        nodePort,
        node -> {
          if (node.isEmpty()) {
            throw new IllegalArgumentException("port \"" + nodePort + "\" is empty");
          }
          return node + "/" + service;
        });
  }

  private static NamedEndpoint<SharedClient> service(
      NodeConfig config, String type, Input<String> namePort, UnaryOperator<String> naming) {
    var client =
        new NamedEndpoint<SharedClient>(
            config,
            namePort,
            Remapping.Kind.SERVICE,
            naming,
            (ros, name) -> SharedEndpoints.of(ros).client(name, type));
    atLoad(
        () -> {
          client.ros.interfaces().service(type);
          client.prepare(true);
        });
    client.noteNeed(type, Need.Level.ACTIVE, SharedClient::look);
    return client;
  }

  static <E> NamedEndpoint<E> topic(
      NodeConfig config, MessageType<?> type, Input<String> namePort, Qos usual, Opener<E> opener) {
    var topic =
        new NamedEndpoint<>(
            config, namePort, Remapping.Kind.TOPIC, UnaryOperator.identity(), opener);
    atLoad(
        () -> {
          topic.ros.interfaces().message(type.name());
          boolean qosKnown = RosPorts.isQosKnown(config);
          if (qosKnown) {
            RosPorts.qos(config, usual);
          }
          topic.prepare(qosKnown);
        });
    return topic;
  }

  private static void atLoad(Runnable step) {
    try {
      step.run();
    } catch (IllegalArgumentException | TransportException e) {
      throw new NodeConfigException(String.valueOf(e.getMessage()));
    }
  }

  private void prepare(boolean mayOpen) {
    ros.closeAtShutdown(config.tree());
    if (!RosPorts.isKey(config, namePort)) {
      ros.resolve(kind, wantedName());
      if (mayOpen && !config.isCheckOnly()) {
        get();
      }
    }
  }

  /**
   * The endpoint for the name that the port has now.
   *
   * @throws IllegalArgumentException if the name, the type or the QoS is wrong
   * @throws PortException if a port cannot be read
   * @throws TransportException if the endpoint cannot be made
   */
  E get() {
    String wanted = wantedName();
    if (endpoint == null || !wanted.equals(name)) {
      endpoint = opener.open(ros, ros.resolve(kind, wanted));
      name = wanted;
    }
    return endpoint;
  }

  /** Makes the next {@link #get} open it again. */
  void forget() {
    endpoint = null;
  }

  /** Tells {@link Needs} of the endpoint. */
  void noteNeed(String type, Need.Level level, Function<E, Need.Finding> look) {
    String word = kind.name().toLowerCase(Locale.ROOT);
    Needs.note(
        config,
        () -> {
          try {
            return new Need(
                word, ros.resolve(kind, wantedName()), type, level, () -> look.apply(get()));
          } catch (PortException | IllegalArgumentException e) {
            return Need.unnamed(
                word, config.keys().getOrDefault(namePort.name(), namePort.name()), type);
          }
        });
  }

  RosContext ros() {
    return ros;
  }

  private String wantedName() {
    Optional<String> given = givenName.get();
    if (given.isEmpty()) {
      throw new IllegalArgumentException("port \"" + namePort + "\" is not given");
    }
    return naming.apply(given.get().strip());
  }
}
