package dev.belay.sim.kit;

import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.ros2.time.Scheduler;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.TypeCheck;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A ROS 2 graph inside one JVM, which fails in the ways that DDS does. Messages travel in the
 * scheduler's time. Thread-safe if the scheduler is.
 */
public final class InMemoryNetwork {
  /** How long a dead or unreachable node stays matched: the DDS lease of Cyclone DDS. */
  public static final Duration LEASE = Duration.ofSeconds(10);

  final Scheduler scheduler;

  /** Every endpoint here has a hash, so the distribution does not matter. */
  final TypeCheck types = new TypeCheck(Interfaces.bundled(Distro.JAZZY));

  // One lock guards the whole network. No listener runs under it.
  final Object lock = new Object();

  private final Map<String, List<MemoryEndpoint>> endpoints = new HashMap<>();
  private volatile Link link = Link.withLatency(Duration.ofNanos(100_000));
  private int joined;

  /** An empty network, on which a message takes 0.1 ms. */
  public InMemoryNetwork(Scheduler scheduler) {
    this.scheduler = scheduler;
  }

  /** Adds a node. */
  public InMemoryTransport join(NodeName node) {
    return join(node, true);
  }

  /** Adds a node in the root namespace. */
  public InMemoryTransport join(String node) {
    return join(NodeName.of(node));
  }

  /** Adds a node that cannot tell its peers apart, as on rcl. */
  public InMemoryTransport joinBlind(String node) {
    return join(NodeName.of(node), false);
  }

  private InMemoryTransport join(NodeName node, boolean seesPeers) {
    synchronized (lock) {
      return new InMemoryTransport(this, node, new Peer(node.name() + "#" + ++joined), seesPeers);
    }
  }

  /** Sets the delay and loss of the messages that are sent from now on. */
  public void setLink(Link link) {
    this.link = link;
  }

  Link link() {
    return link;
  }

  List<MemoryEndpoint> named(String name) {
    return endpoints.getOrDefault(name, List.of());
  }

  List<MemoryEndpoint> all() {
    return endpoints.values().stream().flatMap(List::stream).toList();
  }

  void add(MemoryEndpoint endpoint) {
    endpoints.computeIfAbsent(endpoint.name, name -> new ArrayList<>()).add(endpoint);
    rematch(endpoint);
  }

  void remove(MemoryEndpoint endpoint) {
    rematch(endpoint);
    endpoints.computeIfPresent(
        endpoint.name,
        (name, others) -> others.remove(endpoint) && others.isEmpty() ? null : others);
  }

  void rematch(MemoryEndpoint endpoint) {
    for (MemoryEndpoint other : named(endpoint.name)) {
      boolean matches =
          endpoint.owner.sees(other)
              && other.owner.sees(endpoint)
              && endpoint.faces(other)
              && endpoint.hasLayoutsOf(other)
              && endpoint.satisfies(other)
              && other.satisfies(endpoint);
      endpoint.setMatched(other, matches);
      other.setMatched(endpoint, matches);
      if (endpoint.faces(other) && !endpoint.hasLayoutsOf(other)) {
        endpoint.announcePeersSoon();
        other.announcePeersSoon();
      }
    }
  }
}
