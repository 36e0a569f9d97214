package dev.belay.mission;

import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.ServiceLayout;
import dev.belay.ros2.internal.FeedSource;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Origin;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.RosGraph;
import dev.belay.ros2.transport.ServiceClient;
import dev.belay.ros2.transport.ServiceClient.Call;
import dev.belay.ros2.transport.ServiceHandler;
import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportException;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/**
 * One robot's use of a transport that it shares. It has a node name of its own, and closes only the
 * endpoints that were made through it.
 */
final class TransportView implements Transport, FeedSource {
  private final Transport shared;
  private final NodeName node;
  private final Runnable afterClose;
  private final Set<Endpoint> open = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean closed = new AtomicBoolean();

  TransportView(Transport shared, NodeName node, Runnable afterClose) {
    this.shared = shared;
    this.node = node;
    this.afterClose = afterClose;
  }

  @Override
  public NodeName node() {
    return node;
  }

  @Override
  public Optional<Origin> origin() {
    return shared.origin();
  }

  @Override
  public RosGraph graph() {
    return shared.graph();
  }

  @Override
  public Publisher publisher(String topic, MessageLayout layout, Qos qos) {
    return new OwnPublisher(make(() -> shared.publisher(topic, layout, qos)));
  }

  @Override
  public Endpoint subscribe(
      String topic, MessageLayout layout, Qos qos, BiConsumer<Peer, Message> listener) {
    return new Own<>(make(() -> shared.subscribe(topic, layout, qos, listener)));
  }

  @Override
  public Endpoint subscribeEncoded(
      String topic,
      MessageLayout layout,
      Qos qos,
      int mostBytes,
      BiConsumer<Peer, byte[]> listener) {
    return new Own<>(make(() -> shared.subscribeEncoded(topic, layout, qos, mostBytes, listener)));
  }

  @Override
  public Endpoint feed(
      String topic, MessageLayout layout, Qos qos, boolean reliableIfOffered, Listener listener) {
    return new Own<>(
        make(() -> FeedSource.of(shared).feed(topic, layout, qos, reliableIfOffered, listener)));
  }

  @Override
  public ServiceClient client(String service, ServiceLayout layout) {
    return new OwnClient(make(() -> shared.client(service, layout)));
  }

  @Override
  public Endpoint serve(String service, ServiceLayout layout, ServiceHandler handler) {
    return new Own<>(make(() -> shared.serve(service, layout, handler)));
  }

  private <E extends Endpoint> E make(Supplier<E> maker) {
    if (!closed.get()) {
      E endpoint = maker.get();
      open.add(endpoint);
      if (!closed.get()) {
        return endpoint;
      }
      // A concurrent close may have missed this endpoint.
      endpoint.close();
    }
    throw new TransportException("the transport is closed");
  }

  @Override
  public void close() {
    if (!closed.getAndSet(true)) {
      open.forEach(Endpoint::close);
      open.clear();
      afterClose.run();
    }
  }

  /**
   * Removes itself from the view when closed, since a robot may open and close endpoints for weeks.
   */
  private class Own<E extends Endpoint> implements Endpoint {
    final E endpoint;

    Own(E endpoint) {
      this.endpoint = endpoint;
    }

    @Override
    public Set<Peer> peers() {
      return endpoint.peers();
    }

    @Override
    public void onPeersChanged(Runnable listener) {
      endpoint.onPeersChanged(listener);
    }

    @Override
    public Optional<String> typeMismatch() {
      return endpoint.typeMismatch();
    }

    @Override
    public void close() {
      open.remove(endpoint);
      endpoint.close();
    }
  }

  private final class OwnPublisher extends Own<Publisher> implements Publisher {
    OwnPublisher(Publisher publisher) {
      super(publisher);
    }

    @Override
    public void publish(Message message) {
      endpoint.publish(message);
    }
  }

  private final class OwnClient extends Own<ServiceClient> implements ServiceClient {
    OwnClient(ServiceClient client) {
      super(client);
    }

    @Override
    public Call call(Message request, BiConsumer<Peer, Message> listener) {
      return endpoint.call(request, listener);
    }

    @Override
    public Optional<String> refusal() {
      return endpoint.refusal();
    }

    @Override
    public boolean hasTwinServers() {
      return endpoint.hasTwinServers();
    }
  }
}
