package dev.belay.transport.fastdds;

import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.Qos;
import java.util.Set;
import java.util.function.BiConsumer;

/** A topic's reader. */
final class DdsSubscription extends DdsEndpoint {

  private DdsSubscription(Participant participant, String topic) {
    super(participant, topic);
  }

  /** A subscription that drops messages which cannot be decoded in its layout. */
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
            sample -> listener.accept(sample.writer().peer(), sample.payload()));
    reader.limitSamplesTo(mostBytes);
    openWhenUseful("", reader);
  }

  @Override
  Set<Peer> matchesChanged() {
    return peersOf(writers);
  }
}
