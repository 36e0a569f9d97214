package dev.belay.ros2.transport;

import dev.belay.msg.Message;

/** The sending end of a topic. */
public interface Publisher extends Endpoint {
  /**
   * Sends a message to the subscribers that are matched.
   *
   * @throws TransportException if nothing was sent, as while a subscriber has another layout
   */
  void publish(Message message);
}
