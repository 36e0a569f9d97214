package dev.belay.sim.kit;

import dev.belay.msg.MessageLayout;
import dev.belay.msg.MessageType;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.Transport;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps what is published on a topic. Get one from {@link RosTestBench#subscriber}.
 *
 * @param <T> the message
 */
public final class RecordingSubscriber<T> implements AutoCloseable {
  private final Transport transport;

  private final List<T> messages;

  RecordingSubscriber(
      Transport transport, MessageType<T> type, MessageLayout layout, String topic, Qos qos) {
    List<T> heard = new ArrayList<>();
    this.transport = transport;
    this.messages = heard;
    transport.subscribe(
        topic, layout, qos, (peer, message) -> heard.add(type.fromMessage(message)));
  }

  /**
   * The messages that have arrived. A message from a tree's last tick arrives only after the clock
   * advances.
   */
  public List<T> messages() {
    return List.copyOf(messages);
  }

  /** Leaves the graph. */
  @Override
  public void close() {
    transport.close();
  }
}
