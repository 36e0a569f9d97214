package dev.belay.rcljava.binding;

import dev.belay.rcljava.transport.RclNode;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.ros2.rcljava.client.Client;
import org.ros2.rcljava.interfaces.Disposable;
import org.ros2.rcljava.interfaces.MessageDefinition;
import org.ros2.rcljava.publisher.Publisher;

/** rcljava's publishers, subscriptions, clients and services, as the transport sees them. */
final class Entities {
  private Entities() {}

  record Writer(Publisher<MessageDefinition> publisher, Supplier<Set<String>> subscribers)
      implements RclNode.Writer {
    @Override
    public void publish(Object message) {
      publisher.publish((MessageDefinition) message);
    }

    @Override
    public Set<String> remotes() {
      return subscribers.get();
    }

    @Override
    public void dispose() {
      publisher.dispose();
    }
  }

  static class Receiver implements WaitSet.Member {
    private final WaitSet.Kind kind;
    private final Disposable entity;
    private final Supplier<Set<String>> remotes;
    private final BooleanSupplier take;

    Receiver(
        WaitSet.Kind kind, Disposable entity, Supplier<Set<String>> remotes, BooleanSupplier take) {
      this.kind = kind;
      this.entity = entity;
      this.remotes = remotes;
      this.take = take;
    }

    @Override
    public WaitSet.Kind kind() {
      return kind;
    }

    @Override
    public long handle() {
      return entity.getHandle();
    }

    @Override
    public boolean take() {
      return take.getAsBoolean();
    }

    @Override
    public Set<String> remotes() {
      return remotes.get();
    }

    @Override
    public void dispose() {
      entity.dispose();
    }
  }

  static final class Requester extends Receiver implements RclNode.Requester {
    private final Natives natives;

    Requester(Natives natives, Client<?> client, BooleanSupplier take) {
      super(
          WaitSet.Kind.CLIENT,
          client,
          () -> client.isServiceAvailable() ? Set.of("a server") : Set.of(),
          take);
      this.natives = natives;
    }

    @Override
    public long send(Object request) {
      return natives.sendRequest(handle(), (MessageDefinition) request);
    }
  }
}
