package dev.belay.sim.kit;

import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.ros2.transport.Announcement;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.BiConsumer;

/** The two ends of a topic on an {@link InMemoryNetwork}. */
final class MemoryTopic {
  private MemoryTopic() {}

  static final class Writer extends MemoryEndpoint implements Publisher {
    private final Qos qos;
    private final Deque<Message> history = new ArrayDeque<>();

    Writer(InMemoryTransport owner, String topic, MessageLayout layout, Qos qos) {
      super(owner, topic, Announcement.Role.PUBLISHER, List.of(layout));
      this.qos = qos;
    }

    @Override
    boolean satisfies(MemoryEndpoint other) {
      return other instanceof Reader reader
          && (qos.reliable() || !reader.qos.reliable())
          && (qos.transientLocal() || !reader.qos.transientLocal());
    }

    @Override
    void onMatched(MemoryEndpoint other) {
      Reader reader = (Reader) other;
      if (reader.qos.transientLocal() && !history.isEmpty()) {
        List<Message> kept =
            history.stream().skip(Math.max(0, history.size() - reader.qos.depth())).toList();
        // Delivered as one event, so that no tick mistakes an earlier message for the latest.
        enqueue(reader, 0, false, () -> kept.forEach(message -> reader.hear(owner, message)));
      }
    }

    @Override
    public void publish(Message message) {
      checkSendable(message);
      List<MemoryEndpoint> readers;
      synchronized (network.lock) {
        if (qos.transientLocal() && history.add(message) && history.size() > qos.depth()) {
          history.remove();
        }
        readers = matches();
      }
      for (MemoryEndpoint reader : readers) {
        send(reader, Link.Kind.TOPIC, message, () -> ((Reader) reader).hear(owner, message));
      }
    }
  }

  static final class Reader extends MemoryEndpoint {
    private final Qos qos;
    private final BiConsumer<Peer, Message> listener;

    Reader(
        InMemoryTransport owner,
        String topic,
        MessageLayout layout,
        Qos qos,
        BiConsumer<Peer, Message> listener) {
      super(owner, topic, Announcement.Role.SUBSCRIPTION, List.of(layout));
      this.qos = qos;
      this.listener = listener;
    }

    private void hear(InMemoryTransport sender, Message message) {
      listener.accept(owner.nameOf(sender), message);
    }
  }
}
