package dev.belay.ros2.lifecycle;

import dev.belay.core.time.Clock;
import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import dev.belay.msg.ServiceLayout;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.ServiceClient;
import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Follows the state of one lifecycle node. Thread-safe. */
final class LifecycleWatch {
  /** From lifecycle_msgs/msg/State. */
  private static final int ACTIVE = 3;

  /** The node's events report a change at once. Asking again covers events that were missed. */
  private static final long REFRESH_NANOS = 500_000_000;

  /** A node answers nothing during a transition, and its manager needs the same queue. */
  private static final long PATIENCE_NANOS = 5_000_000_000L;

  private final Clock clock;
  private final String node;
  private final Message question;
  private final ServiceClient client;

  /** A node that was restarted is another peer. */
  private final Map<Peer, Message> states = new HashMap<>();

  private ServiceClient.@Nullable Call call;
  private long askAt;

  LifecycleWatch(Transport transport, Interfaces interfaces, Clock clock, String node) {
    this.clock = clock;
    this.node = node;
    ServiceLayout getState = interfaces.service("lifecycle_msgs/srv/GetState");
    question = getState.request().defaults();
    askAt = clock.nanos();
    client = transport.client(node + "/get_state", getState);
    client.onPeersChanged(this::peersChanged);
    transport.subscribe(
        node + "/transition_event",
        interfaces.message("lifecycle_msgs/msg/TransitionEvent"),
        Qos.DEFAULT,
        (peer, event) -> heard(peer, event.getMessage("goal_state")));
  }

  synchronized Lifecycles.Activity activityOf(Peer server) {
    if (!isActive(states.get(server)) && clock.nanos() - askAt >= 0) {
      ask();
    }
    Message state = states.get(server);
    if (isActive(state)) {
      return new Lifecycles.Activity.Active();
    }
    return new Lifecycles.Activity.Inactive(
        "its node "
            + node
            + (state == null ? " has not told its state" : " is " + state.getString("label")));
  }

  private static boolean isActive(@Nullable Message state) {
    return state != null && state.getInt("id") == ACTIVE;
  }

  private synchronized void peersChanged() {
    states.keySet().retainAll(client.peers());
    ask();
  }

  private void ask() {
    if (client.peers().isEmpty()) {
      return;
    }
    if (call != null) {
      call.forget();
    }
    askAt = clock.nanos() + PATIENCE_NANOS;
    try {
      call = client.call(question, (peer, reply) -> heard(peer, reply.getMessage("current_state")));
    } catch (TransportException e) {
      // The node has just gone, and its return is a change of peers.
    }
  }

  private synchronized void heard(Peer peer, Message state) {
    states.put(peer, state);
    askAt = clock.nanos() + REFRESH_NANOS;
  }
}
