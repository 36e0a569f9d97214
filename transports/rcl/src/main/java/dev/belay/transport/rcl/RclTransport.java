package dev.belay.transport.rcl;

import dev.belay.msg.Cdr;
import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.ServiceLayout;
import dev.belay.ros2.internal.FeedSource;
import dev.belay.ros2.transport.Announcement.Role;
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
import dev.belay.ros2.transport.TypeCheck;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A transport on an rcl node. Every peer is {@link Peer#ANONYMOUS}: rmw_fastrtps does not say who
 * sent a reply, and rmw_cyclonedds names a sender by a number that the graph does not show.
 */
final class RclTransport implements Transport, FeedSource {
  private static final Logger LOG = LoggerFactory.getLogger(RclTransport.class);

  /** ROS 2's depth of 10 would drop cancels when a wide tree is halted. */
  private static final Qos SERVICES = new Qos(true, false, 1_000);

  private final RclEndpoint.Home home;
  private final Origin origin;
  private final Map<MessageLayout, TypeSupport> supports = new ConcurrentHashMap<>();

  RclTransport(RclNode node, Middleware rmw, NodeName name, Interfaces interfaces, Origin origin) {
    this.origin = origin;
    RclGraph graph = new RclGraph(node, rmw, name, ContextSettings.namePrefix(origin.reach()));
    home = new RclEndpoint.Home(node, graph, new TypeCheck(interfaces), new Spinner(node));
    home.spinner().start();
  }

  @Override
  public NodeName node() {
    return home.graph().self();
  }

  @Override
  public Optional<Origin> origin() {
    return Optional.of(origin);
  }

  @Override
  public Publisher publisher(String topic, MessageLayout layout, Qos qos) {
    TypeSupport type = support(layout);
    return open(
        Bridge.Kind.PUBLISHER,
        type.type(),
        topic,
        qos,
        entity -> new RclPublisher(home, topic, entity, type));
  }

  @Override
  public Endpoint subscribe(
      String topic, MessageLayout layout, Qos qos, BiConsumer<Peer, Message> listener) {
    return subscription(
        topic,
        layout,
        qos,
        (cdr, header) -> listener.accept(Peer.ANONYMOUS, Cdr.decode(layout, cdr)));
  }

  @Override
  public Endpoint subscribeEncoded(
      String topic,
      MessageLayout layout,
      Qos qos,
      int mostBytes,
      BiConsumer<Peer, byte[]> listener) {
    return subscription(
        topic,
        layout,
        qos,
        (cdr, header) -> {
          if (cdr.length <= mostBytes) {
            listener.accept(Peer.ANONYMOUS, cdr);
          }
        });
  }

  @Override
  public Endpoint feed(
      String topic, MessageLayout layout, Qos qos, boolean reliableIfOffered, Listener listener) {
    Consumer<byte[]> receiver = cdr -> listener.hear(Peer.ANONYMOUS, cdr, /* superseded= */ false);
    // Another middleware may leave out the senders and times by which duplicates are recognized.
    if (qos.reliable() || !reliableIfOffered || !home.graph().rmw().isKnownDds()) {
      return subscription(topic, layout, qos, (cdr, header) -> receiver.accept(cdr));
    }
    return new RclFeed(
        (reliable, copies) ->
            subscription(
                topic, layout, new Qos(reliable, qos.transientLocal(), qos.depth()), copies),
        receiver);
  }

  private RclEndpoint subscription(
      String topic, MessageLayout layout, Qos qos, BiConsumer<byte[], long[]> receiver) {
    TypeSupport type = support(layout);
    return open(
        Bridge.Kind.SUBSCRIPTION,
        type.type(),
        topic,
        qos,
        handle ->
            new RclEndpoint(home, topic, handle, Role.PUBLISHER, null, type) {
              @Override
              void receive(byte[] cdr, long[] header) {
                receiver.accept(cdr, header);
              }
            });
  }

  @Override
  public ServiceClient client(String service, ServiceLayout layout) {
    TypeSupport request = support(layout.request());
    TypeSupport reply = support(layout.response());
    return open(
        Bridge.Kind.CLIENT,
        TypeSupport.ofService(layout),
        service,
        SERVICES,
        entity -> new RclClient(home, service, entity, request, reply));
  }

  @Override
  public Endpoint serve(String service, ServiceLayout layout, ServiceHandler handler) {
    TypeSupport request = support(layout.request());
    TypeSupport reply = support(layout.response());
    return open(
        Bridge.Kind.SERVICE,
        TypeSupport.ofService(layout),
        service,
        SERVICES,
        handle ->
            new RclEndpoint(home, service, handle, Role.CLIENT, reply, request) {
              @Override
              void receive(byte[] cdr, long[] header) {
                handler.handle(
                    Cdr.decode(layout.request(), cdr), response -> reply(this, response, header));
              }
            });
  }

  private static void reply(RclEndpoint server, Message response, long[] request) {
    try {
      server.send(response, request);
    } catch (TransportException e) {
      if (!server.isClosed()) {
        LOG.warn("a reply was lost: {}", e.getMessage());
      }
    }
  }

  private <E extends RclEndpoint> E open(
      Bridge.Kind kind, long type, String name, Qos qos, LongFunction<E> endpoint) {
    return home.spinner()
        .add(
            () -> {
              try {
                return endpoint.apply(
                    home.node().open(kind, type, home.graph().namePrefix() + name, qos));
              } catch (TransportException e) {
                throw new TransportException("rcl cannot open " + name + ": " + e.getMessage(), e);
              }
            });
  }

  private TypeSupport support(MessageLayout layout) {
    return supports.computeIfAbsent(layout, TypeSupport::of);
  }

  @Override
  public RosGraph graph() {
    return home.graph();
  }

  @Override
  public void close() {
    home.spinner().close();
  }
}
