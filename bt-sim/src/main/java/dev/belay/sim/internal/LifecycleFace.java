package dev.belay.sim.internal;

import dev.belay.msg.Interfaces;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.ServiceLayout;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportException;
import java.util.Map;

/** Makes a transport's node look like a lifecycle node, which is inactive at first. Thread-safe. */
public final class LifecycleFace implements AutoCloseable {
  private static final Map<String, ?> INACTIVE = Map.of("id", 2, "label", "inactive");
  private static final Map<String, ?> ACTIVE = Map.of("id", 3, "label", "active");

  private final MessageLayout eventLayout;
  private final Publisher events;
  private final Endpoint service;
  private volatile boolean active;

  /** Call it before the node's other servers are made, as a real one does. */
  public LifecycleFace(Transport transport, Interfaces interfaces) {
    ServiceLayout getState = interfaces.service("lifecycle_msgs/srv/GetState");
    eventLayout = interfaces.message("lifecycle_msgs/msg/TransitionEvent");
    events = transport.publisher(transport.node() + "/transition_event", eventLayout, Qos.DEFAULT);
    service =
        transport.serve(
            transport.node() + "/get_state",
            getState,
            (request, reply) ->
                reply.accept(getState.response().convert(Map.of("current_state", state()))));
  }

  private Map<String, ?> state() {
    return active ? ACTIVE : INACTIVE;
  }

  /** Whether its servers take goals. */
  public boolean isActive() {
    return active;
  }

  /** Changes the state, and tells of it. */
  public synchronized void setActive(boolean now) {
    if (active == now) {
      return;
    }
    Map<String, ?> before = state();
    active = now;
    try {
      events.publish(eventLayout.convert(Map.of("start_state", before, "goal_state", state())));
    } catch (TransportException e) {
      // The node has left the graph.
    }
  }

  @Override
  public void close() {
    service.close();
    events.close();
  }
}
