package dev.belay.sim.kit;

import dev.belay.msg.Message;
import dev.belay.msg.ServiceLayout;
import dev.belay.ros2.transport.Announcement;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.ServiceClient;
import dev.belay.ros2.transport.ServiceClient.Call;
import dev.belay.ros2.transport.ServiceHandler;
import dev.belay.ros2.transport.TransportException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** The two ends of a service on an {@link InMemoryNetwork}. */
final class MemoryService {
  private MemoryService() {}

  static final class Client extends MemoryEndpoint implements ServiceClient {
    Client(InMemoryTransport owner, String service, ServiceLayout layout) {
      super(owner, service, Announcement.Role.CLIENT, List.of(layout.request(), layout.response()));
    }

    @Override
    public Call call(Message request, BiConsumer<Peer, Message> listener) {
      checkSendable(request);
      List<MemoryEndpoint> servers = matches();
      if (servers.isEmpty()) {
        throw new TransportException("no server of " + name + " is there");
      }
      AtomicBoolean forgotten = new AtomicBoolean();
      for (MemoryEndpoint endpoint : servers) {
        Server server = (Server) endpoint;
        Consumer<Message> hear =
            response -> {
              if (!forgotten.get()) {
                listener.accept(owner.nameOf(server.owner), response);
              }
            };
        Consumer<Message> reply =
            response -> server.send(this, Link.Kind.REPLY, response, () -> hear.accept(response));
        send(server, Link.Kind.REQUEST, request, () -> server.handler.handle(request, reply));
      }
      return () -> forgotten.set(true);
    }

    @Override
    public boolean hasTwinServers() {
      List<MemoryEndpoint> servers = matches();
      return servers.size() > 1
          && servers.stream().map(server -> server.owner).distinct().count() < servers.size();
    }
  }

  static final class Server extends MemoryEndpoint {
    private final ServiceHandler handler;

    Server(InMemoryTransport owner, String service, ServiceLayout layout, ServiceHandler handler) {
      super(owner, service, Announcement.Role.SERVER, List.of(layout.request(), layout.response()));
      this.handler = handler;
    }
  }
}
