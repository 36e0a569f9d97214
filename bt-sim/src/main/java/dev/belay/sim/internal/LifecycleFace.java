package dev.belay.sim.internal;

import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.ServiceLayout;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportException;
import java.util.List;
import java.util.Map;

/** Makes a transport's node look like a lifecycle node, which is inactive at first. Thread-safe. */
public final class LifecycleFace implements AutoCloseable {
  /** What the node does in a transition that a client has asked for. */
  public interface Owner {
    /** Starts or stops working, and returns whether it could. */
    boolean switchTo(boolean active);
  }

  private record State(int id, String label) {
    Map<String, ?> fields() {
      return Map.of("id", id, "label", label);
    }
  }

  private record Transition(int id, String label, State from, State to) {}

  private static final State UNCONFIGURED = new State(1, "unconfigured");
  private static final State INACTIVE = new State(2, "inactive");
  private static final State ACTIVE = new State(3, "active");
  private static final State FINALIZED = new State(4, "finalized");
  private static final List<Transition> TRANSITIONS =
      List.of(
          new Transition(1, "configure", UNCONFIGURED, INACTIVE),
          new Transition(2, "cleanup", INACTIVE, UNCONFIGURED),
          new Transition(3, "activate", INACTIVE, ACTIVE),
          new Transition(4, "deactivate", ACTIVE, INACTIVE),
          new Transition(5, "shutdown", UNCONFIGURED, FINALIZED),
          new Transition(6, "shutdown", INACTIVE, FINALIZED),
          new Transition(7, "shutdown", ACTIVE, FINALIZED));

  private final MessageLayout eventLayout;
  private final Publisher events;
  private final List<Endpoint> services;
  private volatile State state = INACTIVE;

  /** For a node whose transitions always succeed. */
  public LifecycleFace(Transport transport, Interfaces interfaces) {
    this(transport, interfaces, active -> true);
  }

  /**
   * Call it before the node's other servers are made, since a real lifecycle node makes its
   * services first.
   */
  public LifecycleFace(Transport transport, Interfaces interfaces, Owner owner) {
    ServiceLayout getState = interfaces.service("lifecycle_msgs/srv/GetState");
    ServiceLayout changeState = interfaces.service("lifecycle_msgs/srv/ChangeState");
    eventLayout = interfaces.message("lifecycle_msgs/msg/TransitionEvent");
    events = transport.publisher(transport.node() + "/transition_event", eventLayout, Qos.DEFAULT);
    services =
        List.of(
            transport.serve(
                transport.node() + "/get_state",
                getState,
                (request, reply) ->
                    reply.accept(
                        getState.response().convert(Map.of("current_state", state.fields())))),
            transport.serve(
                transport.node() + "/change_state",
                changeState,
                (request, reply) -> {
                  boolean success = change(request.getMessage("transition"), owner);
                  reply.accept(changeState.response().convert(Map.of("success", success)));
                }));
  }

  /** As in rclcpp, a label has priority over an id. The owner is called with no lock held. */
  private boolean change(Message wanted, Owner owner) {
    String label = wanted.getString("label");
    for (Transition transition : TRANSITIONS) {
      boolean named =
          label.isEmpty() ? transition.id == wanted.getInt("id") : transition.label.equals(label);
      if (named && transition.from.equals(state)) {
        boolean success = owner.switchTo(transition.to.equals(ACTIVE));
        if (success) {
          enter(transition.to);
        }
        return success;
      }
    }
    return false;
  }

  /** Whether its servers take goals. */
  public boolean isActive() {
    return state.equals(ACTIVE);
  }

  /**
   * Changes between inactive and active, and publishes the change. In any other state it does
   * nothing.
   */
  public synchronized void setActive(boolean now) {
    if (state.equals(now ? INACTIVE : ACTIVE)) {
      enter(now ? ACTIVE : INACTIVE);
    }
  }

  private synchronized void enter(State next) {
    State before = state;
    state = next;
    try {
      events.publish(
          eventLayout.convert(Map.of("start_state", before.fields(), "goal_state", next.fields())));
    } catch (TransportException e) {
      // The node has left the graph.
    }
  }

  @Override
  public void close() {
    services.forEach(Endpoint::close);
    events.close();
  }
}
