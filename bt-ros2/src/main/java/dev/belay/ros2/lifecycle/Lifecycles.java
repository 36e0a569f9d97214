package dev.belay.ros2.lifecycle;

import dev.belay.core.time.Clock;
import dev.belay.msg.Interfaces;
import dev.belay.msg.definition.InterfaceException;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.RosGraph;
import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells whether servers belong to lifecycle nodes, and whether those nodes are active. Nav2's
 * servers appear when their node is configured, and reject goals until it is activated.
 * Thread-safe.
 */
public final class Lifecycles {
  private static final Logger LOG = LoggerFactory.getLogger(Lifecycles.class);

  /** What is known of a service's servers. */
  public sealed interface Activity {
    /** No server belongs to a lifecycle node. */
    record Unmanaged() implements Activity {}

    /** A server belongs to a lifecycle node that is active. */
    record Active() implements Activity {}

    /** No server is known to be usable. Asking again soon may give another answer. */
    record Inactive(String why) implements Activity {}
  }

  private final Transport transport;
  private final Interfaces interfaces;
  private final Clock clock;
  private final Map<String, Optional<LifecycleWatch>> watches = new HashMap<>();

  /** Watches no node yet. What it opens lasts as long as the transport. */
  public Lifecycles(Transport transport, Interfaces interfaces, Clock clock) {
    this.transport = transport;
    this.interfaces = interfaces;
    this.clock = clock;
  }

  /** Answers from what is known now, and asks the nodes where that is not enough. */
  public Activity of(String service, Set<Peer> servers) {
    Activity activity = new Activity.Unmanaged();
    for (Peer server : servers) {
      activity = of(service, server);
      if (!(activity instanceof Activity.Inactive)) {
        break;
      }
    }
    return activity;
  }

  private Activity of(String service, Peer server) {
    RosGraph.Host host = transport.graph().hostOf(server, service);
    if (host instanceof RosGraph.Host.Lifecycle lifecycle) {
      return watch(lifecycle.node())
          .map(w -> w.activityOf(server))
          .orElseGet(Activity.Unmanaged::new);
    }
    return host instanceof RosGraph.Host.Unknown
        ? new Activity.Inactive("its process has not said yet which of its nodes has this server")
        : new Activity.Unmanaged();
  }

  private synchronized Optional<LifecycleWatch> watch(String node) {
    return watches.computeIfAbsent(node, this::open);
  }

  private Optional<LifecycleWatch> open(String node) {
    try {
      return Optional.of(new LifecycleWatch(transport, interfaces, clock, node));
    } catch (TransportException | InterfaceException e) {
      LOG.warn("cannot tell whether {} is active: {}", node, e.getMessage());
      return Optional.empty();
    }
  }
}
