package dev.belay.it.transport;

import dev.belay.it.support.Await;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.ServiceLayout;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.Reach;
import dev.belay.ros2.transport.ServiceClient;
import dev.belay.ros2.transport.ServiceHandler;
import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportOptions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Two transports that reach each other, and a topic and a service to try between them. */
abstract class TransportPair {
  static final Interfaces INTERFACES = Interfaces.bundled(Distro.HUMBLE);
  static final MessageLayout TEXT = INTERFACES.message("std_msgs/msg/String");
  static final ServiceLayout ADD = INTERFACES.service("example_interfaces/srv/AddTwoInts");

  private final Reach.Isolated reach = Reach.Isolated.fresh();
  private final List<Transport> opened = new ArrayList<>();

  Transport near;
  Transport far;

  /** Opens a transport that reaches the others of the same test. */
  abstract Transport open(TransportOptions options);

  /** Lets the transports work until the condition holds. */
  void await(String what, BooleanSupplier condition) {
    Await.until(what, condition);
  }

  final Transport open(String node) {
    return open(node, System.getenv());
  }

  final Transport open(String node, Map<String, String> environment) {
    Transport transport =
        open(new TransportOptions(NodeName.of(node), reach, INTERFACES, environment));
    opened.add(transport);
    return transport;
  }

  @BeforeEach
  final void openTwo() {
    near = open("near");
    far = open("far");
  }

  @AfterEach
  final void closeAll() {
    opened.forEach(Transport::close);
  }

  static Message text(String data) {
    return TEXT.defaults().with("data", data);
  }

  static Message add(long a, long b) {
    return ADD.request().defaults().with("a", a).with("b", b);
  }

  static Message sum(Message request) {
    return ADD.response().defaults().with("sum", request.getLong("a") + request.getLong("b"));
  }

  static Endpoint serveSums(Transport transport) {
    return transport.serve("/add", ADD, (request, reply) -> reply.accept(sum(request)));
  }

  static BiConsumer<Peer, Message> sumsInto(Collection<Long> sums) {
    return (server, reply) -> sums.add(reply.getLong("sum"));
  }

  static BiConsumer<Peer, Message> textsInto(Collection<String> texts) {
    return (sender, message) -> texts.add(message.getString("data"));
  }

  final <E extends Endpoint> E matched(E endpoint) {
    await("the endpoint has a peer", () -> !endpoint.peers().isEmpty());
    return endpoint;
  }

  /** A publisher on {@link #far}, matched both ways with a new subscription on {@link #near}. */
  final Publisher connect(String topic, Qos qos, BiConsumer<Peer, Message> listener) {
    Endpoint subscription = near.subscribe(topic, TEXT, qos, listener);
    Publisher publisher = matched(far.publisher(topic, TEXT, qos));
    matched(subscription);
    return publisher;
  }

  /** A client on {@link #near}, matched both ways with a new server on {@link #far}. */
  final ServiceClient connect(ServiceHandler handler) {
    far.serve("/add", ADD, handler);
    return matched(near.client("/add", ADD));
  }

  final void awaitSize(Collection<?> received, int size) {
    await(size + " have arrived", () -> received.size() >= size);
  }
}
