package dev.belay.it.simulation;

import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.ServiceLayout;
import dev.belay.ros2.halting.PausableScheduler;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.ServiceClient;
import dev.belay.ros2.transport.ServiceClient.Call;
import dev.belay.ros2.transport.ServiceHandler;
import dev.belay.ros2.transport.Transport;
import dev.belay.sim.kit.InMemoryTransport;
import dev.belay.sim.kit.ManualClock;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** One run of a Belay, whose listeners and timers stand still while it is frozen. */
final class MissionProcess implements Transport {
  private static final Pattern ENTRUSTED = Pattern.compile("\"entrust\":\\{\"id\":(\"\\w+\")");

  final InMemoryTransport link;
  final PausableScheduler threads;

  /** To show that the rules can tell: each goal counts as acknowledged as soon as it is offered. */
  private final boolean forgesAcknowledgements;

  private BiConsumer<Peer, Message> hearAnswer;

  MissionProcess(InMemoryTransport link, ManualClock clock, boolean forgesAcknowledgements) {
    this.link = link;
    this.threads = new PausableScheduler(clock);
    this.forgesAcknowledgements = forgesAcknowledgements;
  }

  private class Pausable implements Endpoint {
    private final Endpoint inner;

    Pausable(Endpoint inner) {
      this.inner = inner;
    }

    @Override
    public Set<Peer> peers() {
      return inner.peers();
    }

    @Override
    public void onPeersChanged(Runnable listener) {
      inner.onPeersChanged(() -> threads.whenAwake(listener));
    }

    @Override
    public void close() {
      inner.close();
    }
  }

  private final class Client extends Pausable implements ServiceClient {
    private final ServiceClient inner;

    Client(ServiceClient inner) {
      super(inner);
      this.inner = inner;
    }

    @Override
    public Call call(Message request, BiConsumer<Peer, Message> listener) {
      return inner.call(request, pausable(listener));
    }
  }

  private final class Writer extends Pausable implements Publisher {
    private final Publisher inner;

    Writer(Publisher inner) {
      super(inner);
      this.inner = inner;
    }

    @Override
    public void publish(Message message) {
      inner.publish(message);
      if (forgesAcknowledgements) {
        ENTRUSTED
            .matcher(message.getString("data"))
            .results()
            .forEach(
                id ->
                    hearAnswer.accept(
                        Peer.ANONYMOUS,
                        message.with(
                            "data", "{\"version\":1,\"goals\":{" + id.group(1) + ":\"held\"}}")));
      }
    }
  }

  private BiConsumer<Peer, Message> pausable(BiConsumer<Peer, Message> listener) {
    return (peer, message) -> threads.whenAwake(() -> listener.accept(peer, message));
  }

  @Override
  public NodeName node() {
    return link.node();
  }

  @Override
  public Publisher publisher(String topic, MessageLayout layout, Qos qos) {
    return new Writer(link.publisher(topic, layout, qos));
  }

  @Override
  public Endpoint subscribe(
      String topic, MessageLayout layout, Qos qos, BiConsumer<Peer, Message> listener) {
    if (topic.equals("/belay_guard/answers")) {
      hearAnswer = listener;
    }
    return new Pausable(link.subscribe(topic, layout, qos, pausable(listener)));
  }

  @Override
  public ServiceClient client(String service, ServiceLayout layout) {
    return new Client(link.client(service, layout));
  }

  @Override
  public Endpoint serve(String service, ServiceLayout layout, ServiceHandler handler) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void close() {
    link.close();
  }
}
