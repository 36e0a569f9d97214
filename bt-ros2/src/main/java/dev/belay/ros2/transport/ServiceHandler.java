package dev.belay.ros2.transport;

import dev.belay.msg.Message;
import java.util.function.Consumer;

/** The answering end of a service. */
@FunctionalInterface
public interface ServiceHandler {
  /**
   * Takes a request.
   *
   * @param reply sends the response; call it at most once, at any time and from any thread. It does
   *     nothing once the client or the endpoint has gone.
   */
  void handle(Message request, Consumer<Message> reply);
}
