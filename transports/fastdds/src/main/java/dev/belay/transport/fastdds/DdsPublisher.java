package dev.belay.transport.fastdds;

import dev.belay.msg.Cdr;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import java.util.Set;

/** A topic's writer. Its peers are those that will get what is published now. */
final class DdsPublisher extends DdsEndpoint implements Publisher {
  private final MessageLayout layout;
  private final Entity writer;

  DdsPublisher(Participant participant, String topic, MessageLayout layout, Qos qos) {
    super(participant, topic);
    this.layout = layout;
    this.writer = participant.writer(DdsTopic.messages(topic, layout), qos, this::readerMatched);
    open("", writer);
  }

  @Override
  public void publish(Message message) {
    checkOpen();
    writer.write(Cdr.encode(layout.convert(message)));
  }

  @Override
  Set<Peer> matchesChanged() {
    return peersOf(readyReaders);
  }
}
