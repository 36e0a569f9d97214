package dev.belay.ros2.endpoint;

import dev.belay.core.time.Clock;
import dev.belay.msg.Message;
import dev.belay.ros2.transport.ServiceClient;
import dev.belay.ros2.transport.TransportException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One request that has been sent, and its first reply. */
public final class PendingCall {

  /** A response, with its time of arrival on the monotonic clock. */
  public record Reply(Message response, long receivedAt) {}

  private final AtomicReference<@Nullable Reply> reply = new AtomicReference<>();
  private final ServiceClient.Call call;
  private final long sentAt;

  /**
   * Sends the request.
   *
   * @throws TransportException if nothing was sent
   */
  public PendingCall(
      ServiceClient client, Message request, Clock clock, Consumer<Message> onReply) {
    sentAt = clock.nanos();
    call =
        client.call(
            request,
            (server, response) -> {
              if (reply.compareAndSet(null, new Reply(response, clock.nanos()))) {
                onReply.accept(response);
              }
            });
  }

  public @Nullable Reply reply() {
    return reply.get();
  }

  public long sentAt() {
    return sentAt;
  }

  public void forget() {
    call.forget();
  }
}
