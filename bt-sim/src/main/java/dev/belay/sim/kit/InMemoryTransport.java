package dev.belay.sim.kit;

import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.ServiceLayout;
import dev.belay.ros2.time.Scheduler;
import dev.belay.ros2.transport.Announcement;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.RosGraph;
import dev.belay.ros2.transport.ServiceClient;
import dev.belay.ros2.transport.ServiceHandler;
import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One node on an {@link InMemoryNetwork}, which a test can kill or cut off. */
public final class InMemoryTransport implements Transport {
  final InMemoryNetwork network;
  final Peer peer;

  private final NodeName node;
  private final boolean seesPeers;

  // Guarded by the network's lock.
  private final List<MemoryEndpoint> endpoints = new ArrayList<>();
  private final List<Runnable> heldBack = new ArrayList<>();
  private Scheduler.@Nullable Timer lease;
  private boolean leaseExpired;
  private boolean killed;
  private boolean closed;

  InMemoryTransport(InMemoryNetwork network, NodeName node, Peer peer, boolean seesPeers) {
    this.network = network;
    this.node = node;
    this.peer = peer;
    this.seesPeers = seesPeers;
  }

  @Override
  public NodeName node() {
    return node;
  }

  /** How others know this node. */
  public Peer peer() {
    return peer;
  }

  @Override
  public Publisher publisher(String topic, MessageLayout layout, Qos qos) {
    return open(new MemoryTopic.Writer(this, topic, layout, qos));
  }

  @Override
  public Endpoint subscribe(
      String topic, MessageLayout layout, Qos qos, BiConsumer<Peer, Message> listener) {
    return open(new MemoryTopic.Reader(this, topic, layout, qos, listener));
  }

  @Override
  public ServiceClient client(String service, ServiceLayout layout) {
    return open(new MemoryService.Client(this, service, layout));
  }

  @Override
  public Endpoint serve(String service, ServiceLayout layout, ServiceHandler handler) {
    return open(new MemoryService.Server(this, service, layout, handler));
  }

  @Override
  public RosGraph graph() {
    return new RosGraph() {
      @Override
      public List<Announcement> announcements() {
        synchronized (network.lock) {
          return network.all().stream()
              .filter(end -> end.owner != InMemoryTransport.this && sees(end))
              .flatMap(end -> end.announcementsTo(InMemoryTransport.this).stream())
              .toList();
        }
      }

      @Override
      public Host hostOf(Peer server, String service) {
        synchronized (network.lock) {
          return network.named(service).stream()
              .filter(
                  end -> end.role == Announcement.Role.SERVER && nameOf(end.owner).equals(server))
              .filter(end -> sees(end) && end.owner.isLifecycleNode())
              .<Host>map(end -> new Host.Lifecycle(end.owner.node.toString()))
              .findFirst()
              .orElseGet(Host.Plain::new);
        }
      }
    };
  }

  private boolean isLifecycleNode() {
    return network.named(node + "/get_state").stream()
        .anyMatch(end -> end.owner == this && end.role == Announcement.Role.SERVER);
  }

  boolean sees(MemoryEndpoint endpoint) {
    return !endpoint.closed
        && (endpoint.owner == this || (isVisible() && endpoint.owner.isVisible()));
  }

  private <E extends MemoryEndpoint> E open(E endpoint) {
    synchronized (network.lock) {
      if (closed) {
        throw new TransportException("the transport is closed");
      }
      endpoints.add(endpoint);
      network.add(endpoint);
      return endpoint;
    }
  }

  /**
   * Cuts the node's link. Messages to and from it are held back, and are lost if the {@linkplain
   * InMemoryNetwork#LEASE DDS lease} expires. The node and its peers are then no longer matched.
   */
  public void disconnect() {
    synchronized (network.lock) {
      if (lease == null) {
        long expiry = network.scheduler.nanos() + InMemoryNetwork.LEASE.toNanos();
        lease = network.scheduler.at(expiry, this::expireLease);
      }
    }
  }

  private void expireLease() {
    synchronized (network.lock) {
      leaseExpired = true;
      endpoints.forEach(network::rematch);
      releaseHeldBack();
    }
  }

  /** Restores the link. */
  public void reconnect() {
    synchronized (network.lock) {
      if (lease != null && !killed) {
        lease.cancel();
        lease = null;
        leaseExpired = false;
        endpoints.forEach(network::rematch);
        releaseHeldBack();
      }
    }
  }

  private void releaseHeldBack() {
    heldBack.forEach(delivery -> network.scheduler.at(network.scheduler.nanos(), delivery));
    heldBack.clear();
  }

  /**
   * Dies as from {@code kill -9}: it sends and receives nothing more, but stays matched until the
   * DDS lease expires.
   */
  public void kill() {
    synchronized (network.lock) {
      killed = true;
      disconnect();
    }
  }

  @Override
  public void close() {
    synchronized (network.lock) {
      closed = true;
      // A node that is cut off cannot tell its peers that it has closed.
      if (lease == null) {
        List.copyOf(endpoints).forEach(Endpoint::close);
      } else {
        killed = true;
      }
    }
  }

  boolean isVisible() {
    return !leaseExpired;
  }

  boolean isKilled() {
    return killed;
  }

  boolean isCutOff() {
    return lease != null;
  }

  void holdBack(Runnable delivery) {
    heldBack.add(delivery);
  }

  void forget(MemoryEndpoint endpoint) {
    endpoints.remove(endpoint);
    network.remove(endpoint);
  }

  Peer nameOf(InMemoryTransport other) {
    return seesPeers ? other.peer : Peer.ANONYMOUS;
  }
}
