package dev.belay.ros2;

import dev.belay.msg.Cdr;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.ServiceLayout;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.ServiceClient;
import dev.belay.ros2.transport.ServiceClient.Call;
import dev.belay.ros2.transport.ServiceHandler;
import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * A transport with no peers, for one thread. It acts as a server that accepts each goal and stops
 * it at once.
 */
final class RehearsalTransport implements Transport {
  private static final Peer SERVER = new Peer("rehearsal");
  private static final int CANCELED = 5;

  private final Deque<Runnable> resultReplies = new ArrayDeque<>();
  private Consumer<Message> publishEnd = goalInfo -> {};

  private static class Matched implements Endpoint {
    @Override
    public Set<Peer> peers() {
      return Set.of(SERVER);
    }

    @Override
    public void onPeersChanged(Runnable listener) {}

    @Override
    public void close() {}
  }

  private final class Client extends Matched implements ServiceClient {
    private final Message reply;

    Client(Message reply) {
      this.reply = reply;
    }

    @Override
    public Call call(Message request, BiConsumer<Peer, Message> listener) {
      // Real transports put each request through the codec.
      Cdr.decode(request.layout(), Cdr.encode(request));
      if (request.layout().has("goal")) {
        listener.accept(SERVER, reply.with("accepted", true));
      } else if (request.layout().has("goal_id")) {
        resultReplies.add(() -> listener.accept(SERVER, reply.with("status", CANCELED)));
      } else {
        Message goalInfo = request.getMessage("goal_info");
        listener.accept(SERVER, reply.with("goals_canceling", List.of(goalInfo)));
        publishEnd.accept(goalInfo);
      }
      return () -> {};
    }
  }

  /** Answers the result requests so far. */
  void giveResults() {
    for (Runnable reply; (reply = resultReplies.poll()) != null; ) {
      reply.run();
    }
  }

  @Override
  public ServiceClient client(String service, ServiceLayout layout) {
    return new Client(layout.response().defaults());
  }

  @Override
  public Endpoint subscribe(
      String topic, MessageLayout layout, Qos qos, BiConsumer<Peer, Message> listener) {
    if (layout.has("status_list")) {
      Message status = layout.defaults().with("status_list.0.status", CANCELED);
      publishEnd =
          goalInfo -> listener.accept(SERVER, status.with("status_list.0.goal_info", goalInfo));
    }
    return new Matched();
  }

  @Override
  public NodeName node() {
    return NodeName.of("rehearsal");
  }

  @Override
  public Publisher publisher(String topic, MessageLayout layout, Qos qos) {
    throw new TransportException("a rehearsal publishes nothing");
  }

  @Override
  public Endpoint serve(String service, ServiceLayout layout, ServiceHandler handler) {
    throw new TransportException("a rehearsal serves nothing");
  }

  @Override
  public void close() {}
}
