package dev.belay.ros2.nodes;

import static java.util.Objects.requireNonNull;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.Output;
import dev.belay.core.Port;
import dev.belay.core.Status;
import dev.belay.core.time.Clock;
import dev.belay.msg.Message;
import dev.belay.ros2.ErrorPorts;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.endpoint.PendingCall;
import dev.belay.ros2.endpoint.SharedClient;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.TransportException;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Asks a lifecycle node for its state, for one node of a tree. Every answer is to a question that
 * was sent since {@link #begin}, and none is given twice.
 */
final class StateInquiry {
  static final Input<String> NODE_NAME =
      Port.input("node_name", String.class, "The lifecycle node's name");
  static final Output<String> CURRENT_STATE =
      Port.output("current_state", String.class, "The last known state of the lifecycle node");

  /** The time from an answer to the next question. */
  private static final long PERIOD_NANOS = 100_000_000;

  /** A node answers nothing during a transition, and its manager needs the same queue. */
  private static final long PATIENCE_NANOS = 5_000_000_000L;

  private final NodeConfig config;
  private final Runnable wake;
  private final NamedEndpoint<SharedClient> service;
  private final Clock clock;
  private final OpenTransitions transitions;

  private @Nullable SharedClient client;
  private @Nullable PendingCall call;
  private Set<Peer> asked = Set.of();
  private String label = "";
  private long discovery;
  private long seenAt;
  private long askAt;
  private boolean wasFound;

  StateInquiry(NodeConfig config, Runnable wake) {
    this.config = config;
    this.wake = wake;
    service = NamedEndpoint.ofNode(config, "lifecycle_msgs/srv/GetState", NODE_NAME, "get_state");
    clock = service.ros().scheduler();
    transitions = OpenTransitions.of(service.ros());
  }

  /** Reads the ports, and throws as {@link NamedEndpoint#get} does. */
  void begin() {
    end();
    client = service.get();
    discovery = RosPorts.nanos(config, RosPorts.DISCOVERY_TIMEOUT);
    seenAt = clock.nanos();
    askAt = seenAt;
    wasFound = false;
    label = "";
  }

  void end() {
    if (call != null) {
      call.forget();
      call = null;
    }
  }

  /** The node's full name. */
  String node() {
    String name = requireNonNull(client).name();
    return name.substring(0, name.lastIndexOf('/'));
  }

  /**
   * The state in the latest answer, which may be from within a transition; empty before the first.
   */
  String label() {
    return label;
  }

  /** Whether the node is on the graph now. */
  boolean isPresent() {
    return requireNonNull(client).isUsable();
  }

  /** Takes a new answer that shows the node outside a transition, or else keeps asking for one. */
  Optional<LifecycleState> poll() {
    if (transitions.isChanging(node())) {
      end();
      return Optional.empty();
    }
    PendingCall.Reply reply = call == null ? null : call.reply();
    if (reply == null) {
      askIfDue(requireNonNull(client));
      return Optional.empty();
    }
    end();
    askAt = clock.nanos() + PERIOD_NANOS;
    Message state = reply.response().getMessage("current_state");
    Optional<LifecycleState> known = LifecycleState.of(state);
    show(known.map(LifecycleState::toString).orElseGet(() -> state.getString("label")));
    return known;
  }

  /** Has the next {@link #poll} ask at once. */
  void hurry() {
    askAt = clock.nanos();
  }

  void show(String state) {
    label = state;
    config.write(CURRENT_STATE, state);
  }

  private void askIfDue(SharedClient server) {
    // A node that was restarted never got the question.
    Set<Peer> peers = Set.copyOf(server.endpoint().peers());
    if (!server.isUsable() || (clock.nanos() - askAt < 0 && asked.containsAll(peers))) {
      return;
    }
    end();
    try {
      Message question = server.layout().request().defaults();
      call = new PendingCall(server.endpoint(), question, clock, response -> wake.run());
      asked = peers;
      askAt = clock.nanos() + PATIENCE_NANOS;
    } catch (TransportException e) {
      // The node has just gone, which the next look shows.
    }
  }

  /** FAILURE if the node has been missing for too long or cannot be used, and else RUNNING. */
  Status awaitPresence(ErrorPorts errors) {
    if (isPresent()) {
      wasFound = true;
      seenAt = clock.nanos();
      return Status.RUNNING;
    }
    return awaitServer(requireNonNull(client), seenAt, errors);
  }

  /**
   * As {@link #awaitPresence}, for one of the node's services, which has been missing since a time.
   */
  Status awaitServer(SharedClient server, long since, ErrorPorts errors) {
    Optional<String> mismatch = server.endpoint().typeMismatch();
    if (mismatch.isPresent()) {
      return errors.fail(FailureReason.TYPE_MISMATCH, mismatch.get());
    }
    if (!server.wasEverUsable() && RosPorts.awaitsStartup(config)) {
      service.ros().startup().tell(since, server::describe);
      return Status.RUNNING;
    }
    return clock.nanos() - since < discovery ? Status.RUNNING : failAsMissing(server, errors);
  }

  /** For a node that gives up before the lifecycle node has said anything of use. */
  Status failAsSilent(long waited, ErrorPorts errors) {
    return isPresent()
        ? errors.fail(
            FailureReason.RESPONSE_TIMEOUT,
            node()
                + (label.isEmpty()
                    ? " did not tell its state in "
                    : " did not finish its transition in ")
                + RosPorts.millis(waited))
        : failAsMissing(requireNonNull(client), errors);
  }

  private Status failAsMissing(SharedClient server, ErrorPorts errors) {
    return wasFound && !isPresent()
        ? errors.fail(FailureReason.SERVER_LOST, node() + " has left")
        : errors.fail(FailureReason.SERVER_UNAVAILABLE, server.whyUnusable());
  }
}
