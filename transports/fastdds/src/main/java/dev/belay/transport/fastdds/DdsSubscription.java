package dev.belay.transport.fastdds;

import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.Qos;
import java.util.Set;
import java.util.function.BiConsumer;

/** A topic's reader. It drops what does not decode in its layout. */
final class DdsSubscription extends DdsEndpoint {
  private final MessageLayout layout;
  private final BiConsumer<Peer, Message> listener;

  DdsSubscription(
      Participant participant,
      String topic,
      MessageLayout layout,
      Qos qos,
      BiConsumer<Peer, Message> listener) {
    super(participant, topic);
    this.layout = layout;
    this.listener = listener;
    Entity reader =
        participant.reader(
            DdsTopic.messages(topic, layout), qos, this::writerMatched, this::receive);
    open("", reader);
  }

  private void receive(Sample sample) {
    Message message = decode(layout, sample.payload());
    if (message != null) {
      listener.accept(sample.writer().peer(), message);
    }
  }

  @Override
  Set<Peer> matchesChanged() {
    return peersOf(writers);
  }
}
