package dev.belay.rcljava.transport;

import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.ServiceLayout;
import dev.belay.rcljava.mapping.MessageMapper;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Origin;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.RosGraph;
import dev.belay.ros2.transport.ServiceClient;
import dev.belay.ros2.transport.ServiceHandler;
import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A transport over an {@link RclNode}. Applications get one from the provider {@code rcljava}, or
 * from {@code RclJava.transportOn}.
 *
 * <p>rcljava does not say who sent a message, so every peer is {@link Peer#ANONYMOUS}.
 */
public final class RclTransport implements Transport {
  private static final Logger LOG = LoggerFactory.getLogger(RclTransport.class);

  /** ROS 2's depth of 10 would drop cancels when a wide tree is halted. */
  private static final Qos SERVICES = new Qos(true, false, 1_000);

  private final RclNode node;
  private final NodeName name;
  private final Origin origin;
  private final String namePrefix;
  private final GeneratedTypes types;
  private final Spinner spinner;

  /** Takes over a node, and disposes it on closing. */
  public static Transport over(RclNode node, Origin origin) {
    RclTransport transport = new RclTransport(node, origin);
    transport.spinner.start();
    return transport;
  }

  private RclTransport(RclNode node, Origin origin) {
    this.origin = origin;
    this.node = node;
    this.name = node.name();
    this.namePrefix = ProcessSettings.namePrefix(origin.reach());
    this.types = new GeneratedTypes(node);
    this.spinner = new Spinner(node);
  }

  @Override
  public NodeName node() {
    return name;
  }

  @Override
  public Optional<Origin> origin() {
    return Optional.of(origin);
  }

  @Override
  public Publisher publisher(String topic, MessageLayout layout, Qos qos) {
    Class<?> type = types.find(layout.name());
    MessageMapper mapper = types.mapper(layout);
    // Logs and feedback only report, and are better sent without an emoji than not at all.
    boolean reports = layout.name().matches("rcl_interfaces/msg/Log|.*_FeedbackMessage");
    RclPublisher publisher =
        new RclPublisher(topic, spinner, reports ? mapper.replacingText() : mapper);
    spinner.add(publisher, () -> node.publisher(type, namePrefix + topic, qos));
    return publisher;
  }

  @Override
  public Endpoint subscribe(
      String topic, MessageLayout layout, Qos qos, BiConsumer<Peer, Message> listener) {
    Class<?> type = types.find(layout.name());
    MessageMapper mapper = types.mapper(layout);
    Consumer<Object> receiver =
        message -> listener.accept(Peer.ANONYMOUS, mapper.fromGenerated(message));
    RclEndpoint<RclNode.Inbox> subscription = new RclEndpoint<>(topic, spinner, Duration.ZERO);
    spinner.add(subscription, () -> node.subscription(type, namePrefix + topic, qos, receiver));
    return subscription;
  }

  @Override
  public ServiceClient client(String service, ServiceLayout layout) {
    Class<?> type = types.find(layout.name());
    RclClient client =
        new RclClient(
            service, spinner, types.mapper(layout.request()), types.mapper(layout.response()));
    spinner.add(client, () -> node.client(type, namePrefix + service, SERVICES, client::receive));
    return client;
  }

  @Override
  public Endpoint serve(String service, ServiceLayout layout, ServiceHandler handler) {
    Class<?> type = types.find(layout.name());
    MessageMapper requests = types.mapper(layout.request());
    // A refused reply would leave its client waiting for ever, which is worse than a lost emoji.
    MessageMapper responses = types.mapper(layout.response()).replacingText();
    RclEndpoint<RclNode.Inbox> server = new RclEndpoint<>(service, spinner, Duration.ZERO);
    BiConsumer<Object, Consumer<Object>> receiver =
        (request, answer) ->
            handler.handle(
                requests.fromGenerated(request),
                response -> reply(server, answer, responses.toGenerated(response)));
    spinner.add(server, () -> node.service(type, namePrefix + service, SERVICES, receiver));
    return server;
  }

  private static void reply(RclEndpoint<?> server, Consumer<Object> answer, Object response) {
    try {
      server.send(
          entity -> {
            answer.accept(response);
            return response;
          });
    } catch (TransportException e) {
      LOG.debug("A reply found its client or its server gone", e);
    }
  }

  @Override
  public RosGraph graph() {
    return new RclGraph(node, name, namePrefix, spinner);
  }

  @Override
  public Optional<String> whyUnsupported(MessageLayout layout) {
    try {
      types.mapper(layout);
      return Optional.empty();
    } catch (TransportException e) {
      return Optional.ofNullable(e.getMessage());
    }
  }

  @Override
  public void close() {
    spinner.close();
  }
}
