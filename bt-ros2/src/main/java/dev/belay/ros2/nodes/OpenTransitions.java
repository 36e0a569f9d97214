package dev.belay.ros2.nodes;

import dev.belay.core.time.Clock;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.endpoint.PendingCall;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.ServiceClient;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The transitions that a context has asked for, until their answers come. A halted node's request
 * goes on, and a question about the state could overtake it. Thread-safe.
 */
final class OpenTransitions {
  private record Open(ServiceClient client, Set<Peer> servers, PendingCall call, long patience) {}

  private final Clock clock;
  private final Map<String, List<Open>> byNode = new HashMap<>();

  private OpenTransitions(Clock clock) {
    this.clock = clock;
  }

  static OpenTransitions of(RosContext ros) {
    return ros.shared(OpenTransitions.class, () -> new OpenTransitions(ros.scheduler()));
  }

  /** Takes over the duty to forget the call. */
  synchronized void add(String node, ServiceClient client, PendingCall call, long patience) {
    byNode
        .computeIfAbsent(node, unused -> new ArrayList<>())
        .add(new Open(client, Set.copyOf(client.peers()), call, patience));
  }

  /** Whether the node has yet to answer a transition request, and may still do so in time. */
  synchronized boolean isChanging(String node) {
    List<Open> open = byNode.get(node);
    if (open == null) {
      return false;
    }
    for (Iterator<Open> each = open.iterator(); each.hasNext(); ) {
      Open next = each.next();
      if (next.call.reply() != null
          || Collections.disjoint(next.servers, next.client.peers())
          || clock.nanos() - next.call.sentAt() >= next.patience) {
        next.call.forget();
        each.remove();
      }
    }
    return !open.isEmpty();
  }
}
