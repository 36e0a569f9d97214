package dev.belay.transport.rcl;

import dev.belay.msg.Message;
import dev.belay.ros2.transport.Announcement.Role;
import dev.belay.ros2.transport.Publisher;

/** The sending end of a topic. */
final class RclPublisher extends RclEndpoint implements Publisher {
  RclPublisher(Home home, String topic, long entity, TypeSupport type) {
    super(home, topic, entity, Role.SUBSCRIPTION, type, null);
  }

  @Override
  public void publish(Message message) {
    send(message, new long[0]);
  }
}
