package dev.belay.rcljava.transport;

import dev.belay.msg.Message;
import dev.belay.rcljava.mapping.MessageMapper;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.ServiceClient;
import dev.belay.ros2.transport.TransportException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;

/**
 * Matches replies to calls itself: rcljava hears one reply a call, and cannot always forget one.
 */
final class RclClient extends RclEndpoint<RclNode.Requester> implements ServiceClient {
  /**
   * rmw_fastrtps calls a service unavailable while a second server is half discovered, and that
   * must not look like the loss of the first.
   */
  private static final Duration GRACE = Duration.ofMillis(250);

  private final MessageMapper requests;
  private final MessageMapper responses;
  private final Map<Long, BiConsumer<Peer, Message>> calls = new ConcurrentHashMap<>();

  RclClient(String service, Spinner spinner, MessageMapper requests, MessageMapper responses) {
    super(service, spinner, GRACE);
    this.requests = requests;
    this.responses = responses;
  }

  @Override
  public synchronized Call call(Message request, BiConsumer<Peer, Message> listener) {
    if (!isClosed() && peers().isEmpty()) {
      throw new TransportException("no server of " + name + " is matched");
    }
    long sequence = send(client -> client.send(requests.toGenerated(request)));
    calls.put(sequence, listener);
    return () -> calls.remove(sequence);
  }

  void receive(long sequence, Object response) {
    BiConsumer<Peer, Message> listener;
    synchronized (this) { // A quick reply waits here until its call is listed.
      listener = calls.get(sequence);
    }
    if (listener != null) {
      listener.accept(Peer.ANONYMOUS, responses.fromGenerated(response));
    }
  }
}
