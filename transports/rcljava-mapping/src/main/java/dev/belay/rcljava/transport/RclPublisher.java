package dev.belay.rcljava.transport;

import dev.belay.msg.Message;
import dev.belay.rcljava.mapping.MessageMapper;
import dev.belay.ros2.transport.Publisher;
import java.time.Duration;

final class RclPublisher extends RclEndpoint<RclNode.Writer> implements Publisher {
  private final MessageMapper mapper;

  RclPublisher(String topic, Spinner spinner, MessageMapper mapper) {
    super(topic, spinner, Duration.ZERO);
    this.mapper = mapper;
  }

  @Override
  public void publish(Message message) {
    send(
        writer -> {
          writer.publish(mapper.toGenerated(message));
          return message;
        });
  }
}
