package dev.belay.sim.kit;

import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.ros2.transport.Announcement;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.TransportException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An endpoint on an {@link InMemoryNetwork}: its matches, and ordered delivery to each. */
abstract class MemoryEndpoint implements Endpoint {
  private static final Logger LOG = LoggerFactory.getLogger(MemoryEndpoint.class);

  /** The messages on their way to one matched endpoint. */
  private final class Route {
    final MemoryEndpoint to;
    final Deque<Runnable> inFlight = new ArrayDeque<>();
    long lastArrival = Long.MIN_VALUE;

    Route(MemoryEndpoint to) {
      this.to = to;
    }

    void deliverNext() {
      Runnable arrival;
      synchronized (network.lock) {
        InMemoryTransport cutOff = owner.isCutOff() ? owner : to.owner.isCutOff() ? to.owner : null;
        boolean dead = owner.isKilled() || to.owner.isKilled() || to.closed;
        if (cutOff != null && cutOff.isVisible() && owner != to.owner && !dead) {
          cutOff.holdBack(this::deliverNext);
          return;
        }
        arrival = inFlight.remove();
        if (dead || (cutOff != null && owner != to.owner)) {
          return;
        }
      }
      guarded(arrival);
    }
  }

  final InMemoryNetwork network;
  final InMemoryTransport owner;
  final String name;
  final Announcement.Role role;

  /** One layout for a topic, or two for a service. */
  private final List<MessageLayout> layouts;

  boolean closed;

  private final Map<MemoryEndpoint, Route> routes = new LinkedHashMap<>();
  private volatile Runnable onPeersChanged = () -> {};

  MemoryEndpoint(
      InMemoryTransport owner, String name, Announcement.Role role, List<MessageLayout> layouts) {
    this.role = role;
    this.layouts = layouts;
    this.network = owner.network;
    this.owner = owner;
    this.name = name;
  }

  /** Whether the two are the opposite ends of a topic or a service, whatever their types. */
  final boolean faces(MemoryEndpoint other) {
    return role != other.role && layouts.size() == other.layouts.size();
  }

  final boolean hasLayoutsOf(MemoryEndpoint other) {
    return IntStream.range(0, layouts.size())
        .allMatch(i -> layouts.get(i).typeHash().equals(other.layouts.get(i).typeHash()));
  }

  final List<Announcement> announcementsTo(InMemoryTransport viewer) {
    return layouts.stream()
        .map(
            layout ->
                new Announcement(
                    viewer.nameOf(owner),
                    role,
                    name,
                    layout.name(),
                    Optional.of(layout.typeHash())))
        .toList();
  }

  @Override
  public final Optional<String> typeMismatch() {
    List<MemoryEndpoint> others;
    synchronized (network.lock) {
      others =
          network.named(name).stream().filter(other -> faces(other) && owner.sees(other)).toList();
    }
    if (others.stream().allMatch(this::hasLayoutsOf)) {
      return Optional.empty();
    }
    boolean sends = role == Announcement.Role.PUBLISHER || role == Announcement.Role.CLIENT;
    for (int half = 0; half < layouts.size(); half++) {
      int index = half;
      List<Announcement> theirs =
          others.stream().map(other -> other.announcementsTo(owner).get(index)).toList();
      Optional<String> mismatch = network.types.mismatch(layouts.get(half), theirs, sends);
      if (mismatch.isPresent()) {
        return mismatch;
      }
    }
    return Optional.empty();
  }

  /** Whether this endpoint offers the quality of service that the opposite one asks for. */
  boolean satisfies(MemoryEndpoint other) {
    return true;
  }

  /** Runs under the network's lock. */
  void onMatched(MemoryEndpoint other) {}

  final void setMatched(MemoryEndpoint other, boolean matches) {
    if (matches == routes.containsKey(other)) {
      return;
    }
    if (matches) {
      routes.put(other, new Route(other));
      onMatched(other);
    } else {
      routes.remove(other);
    }
    announcePeersSoon();
  }

  final void announcePeersSoon() {
    network.scheduler.at(network.scheduler.nanos(), this::announcePeers);
  }

  private void announcePeers() {
    synchronized (network.lock) {
      if (closed || owner.isKilled()) {
        return;
      }
    }
    guarded(onPeersChanged);
  }

  private void guarded(Runnable listener) {
    try {
      listener.run();
    } catch (RuntimeException e) {
      LOG.error("a listener of {} failed", name, e);
    }
  }

  final List<MemoryEndpoint> matches() {
    synchronized (network.lock) {
      return List.copyOf(routes.keySet());
    }
  }

  final void checkSendable(Message message) {
    synchronized (network.lock) {
      if (closed) {
        throw new TransportException(name + " is closed");
      }
    }
    // A peer of another type is not matched, and so is no obstacle.
    Optional<String> mismatch = typeMismatch().filter(why -> hasPeerOfSameTypeName());
    if (mismatch.isPresent()) {
      throw new TransportException(mismatch.get());
    }
    String type = layouts.get(0).name();
    if (!message.layout().name().equals(type)) {
      throw new TransportException(name + " carries " + type + ", not " + message.layout().name());
    }
  }

  private boolean hasPeerOfSameTypeName() {
    synchronized (network.lock) {
      return network.named(name).stream()
          .anyMatch(
              other -> faces(other) && other.layouts.get(0).name().equals(layouts.get(0).name()));
    }
  }

  final void send(MemoryEndpoint to, Link.Kind kind, Message message, Runnable arrival) {
    Optional<Duration> delay =
        network.link().delay(new Link.Packet(owner.peer, to.owner.peer, name, kind, message));
    if (delay.isPresent()) {
      Runnable atOnce = enqueue(to, delay.get().toNanos(), true, arrival);
      if (atOnce != null) {
        atOnce.run();
      }
    }
  }

  /** Returns the delivery if the caller must run it at once, and otherwise null. */
  final @Nullable Runnable enqueue(
      MemoryEndpoint to, long delay, boolean mayBeAtOnce, Runnable arrival) {
    synchronized (network.lock) {
      Route route = routes.get(to);
      if (route == null) {
        return null;
      }
      route.inFlight.add(arrival);
      if (mayBeAtOnce && delay == 0 && route.inFlight.size() == 1) {
        return route::deliverNext;
      }
      route.lastArrival = Math.max(route.lastArrival, network.scheduler.nanos() + delay);
      network.scheduler.at(route.lastArrival, route::deliverNext);
      return null;
    }
  }

  @Override
  public final Set<Peer> peers() {
    Set<Peer> peers = new LinkedHashSet<>();
    matches().forEach(other -> peers.add(owner.nameOf(other.owner)));
    return peers;
  }

  @Override
  public final void onPeersChanged(Runnable listener) {
    onPeersChanged = listener;
  }

  @Override
  public final void close() {
    synchronized (network.lock) {
      // No peer notices what a dead node closes.
      if (!closed && !owner.isKilled()) {
        closed = true;
        owner.forget(this);
      }
    }
  }
}
