package dev.belay.transport.fastdds;

import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.Qos;
import java.util.Set;
import java.util.function.BiConsumer;

/** A topic's reader. */
final class DdsSubscription extends DdsEndpoint {
  // For the participant's thread. Naming a peer costs as much as decoding a small message.
  private Guid lastWriter = Guid.UNKNOWN;
  private Peer lastSender = lastWriter.peer();

  private DdsSubscription(Participant participant, String topic) {
    super(participant, topic);
  }

  /** One that drops what does not decode in its layout. */
  static DdsSubscription decoding(
      Participant participant,
      String topic,
      MessageLayout layout,
      Qos qos,
      BiConsumer<Peer, Message> listener) {
    var subscription = new DdsSubscription(participant, topic);
    subscription.listen(
        layout,
        qos,
        Integer.MAX_VALUE,
        (peer, cdr) -> {
          Message message = subscription.decode(layout, cdr);
          if (message != null) {
            listener.accept(peer, message);
          }
        });
    return subscription;
  }

  static DdsSubscription encoded(
      Participant participant,
      String topic,
      MessageLayout layout,
      Qos qos,
      int mostBytes,
      BiConsumer<Peer, byte[]> listener) {
    var subscription = new DdsSubscription(participant, topic);
    subscription.listen(layout, qos, mostBytes, listener);
    return subscription;
  }

  private void listen(
      MessageLayout layout, Qos qos, int mostBytes, BiConsumer<Peer, byte[]> listener) {
    Entity reader =
        participant.reader(
            DdsTopic.messages(name, layout),
            qos,
            this::writerMatched,
            sample -> listener.accept(senderOf(sample), sample.payload()));
    reader.limitSamplesTo(mostBytes);
    openWhenUseful("", reader);
  }

  private Peer senderOf(Sample sample) {
    if (!sample.writer().equals(lastWriter)) {
      lastWriter = sample.writer();
      lastSender = lastWriter.peer();
    }
    return lastSender;
  }

  @Override
  Set<Peer> matchesChanged() {
    return peersOf(writers);
  }
}
