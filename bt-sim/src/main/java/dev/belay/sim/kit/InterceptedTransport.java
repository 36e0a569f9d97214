package dev.belay.sim.kit;

import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.ServiceLayout;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.RosGraph;
import dev.belay.ros2.transport.ServiceClient;
import dev.belay.ros2.transport.ServiceHandler;
import dev.belay.ros2.transport.Transport;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** A transport whose action services pass their requests through a filter. */
record InterceptedTransport(
    Transport inner, BiFunction<Service, ServiceHandler, ServiceHandler> filter)
    implements Transport {
  @Override
  public Endpoint serve(String name, ServiceLayout layout, ServiceHandler handler) {
    Service service =
        Stream.of(Service.values()).filter(s -> s.matches(name)).findAny().orElseThrow();
    return inner.serve(name, layout, filter.apply(service, handler));
  }

  @Override
  public NodeName node() {
    return inner.node();
  }

  @Override
  public Publisher publisher(String topic, MessageLayout layout, Qos qos) {
    return inner.publisher(topic, layout, qos);
  }

  @Override
  public Endpoint subscribe(
      String topic, MessageLayout layout, Qos qos, BiConsumer<Peer, Message> listener) {
    return inner.subscribe(topic, layout, qos, listener);
  }

  @Override
  public ServiceClient client(String service, ServiceLayout layout) {
    return inner.client(service, layout);
  }

  @Override
  public RosGraph graph() {
    return inner.graph();
  }

  @Override
  public void close() {
    inner.close();
  }
}
