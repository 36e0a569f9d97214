package dev.belay.it.halting;

import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.ServiceLayout;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.ServiceClient;
import dev.belay.ros2.transport.ServiceHandler;
import dev.belay.ros2.transport.Transport;
import dev.belay.sim.kit.Service;
import java.util.Set;
import java.util.function.BiConsumer;

/** A transport on which every goal is "accepted" as it leaves, before its server knows of it. */
record EagerReplies(Transport inner) implements Transport {
  @Override
  public ServiceClient client(String service, ServiceLayout layout) {
    ServiceClient client = inner.client(service, layout);
    if (!Service.SEND_GOAL.matches(service)) {
      return client;
    }
    return new ServiceClient() {
      @Override
      public Call call(Message request, BiConsumer<Peer, Message> listener) {
        Message accepted = layout.response().defaults().with("accepted", true);
        client.peers().forEach(server -> listener.accept(server, accepted));
        return client.call(request, (server, reply) -> {});
      }

      @Override
      public Set<Peer> peers() {
        return client.peers();
      }

      @Override
      public void onPeersChanged(Runnable listener) {
        client.onPeersChanged(listener);
      }

      @Override
      public void close() {
        client.close();
      }
    };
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
  public Endpoint serve(String service, ServiceLayout layout, ServiceHandler handler) {
    return inner.serve(service, layout, handler);
  }

  @Override
  public void close() {
    inner.close();
  }
}
