package dev.belay.transport.rcl;

import dev.belay.msg.Cdr;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.ros2.transport.Announcement.Role;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.ServiceClient;
import dev.belay.ros2.transport.ServiceClient.Call;
import dev.belay.ros2.transport.TransportException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;

/** Matches replies to calls by their sequence numbers. */
final class RclClient extends RclEndpoint implements ServiceClient {
  private final MessageLayout replies;
  private final Map<Long, BiConsumer<Peer, Message>> calls = new ConcurrentHashMap<>();

  RclClient(Home home, String service, long entity, TypeSupport request, TypeSupport reply) {
    super(home, service, entity, Role.SERVER, request, reply);
    replies = reply.layout();
  }

  @Override
  public synchronized Call call(Message request, BiConsumer<Peer, Message> listener) {
    if (!isClosed() && peers().isEmpty()) {
      throw new TransportException(typeMismatch().orElse("no server of " + name + " is matched"));
    }
    long[] header = new long[Bridge.HEADER_LONGS];
    send(request, header);
    calls.put(header[0], listener);
    return () -> calls.remove(header[0]);
  }

  @Override
  void receive(byte[] cdr, long[] header) {
    BiConsumer<Peer, Message> listener;
    synchronized (this) { // A quick reply waits here until its call is listed.
      listener = calls.get(header[0]);
    }
    if (listener != null) {
      listener.accept(Peer.ANONYMOUS, Cdr.decode(replies, cdr));
    }
  }

  @Override
  public boolean hasTwinServers() {
    return other().hasTwins();
  }
}
