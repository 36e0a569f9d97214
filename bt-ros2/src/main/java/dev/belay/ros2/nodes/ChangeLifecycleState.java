package dev.belay.ros2.nodes;

import static java.util.Objects.requireNonNull;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeConfigException;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.PortException;
import dev.belay.core.StatefulAction;
import dev.belay.core.Status;
import dev.belay.core.time.Clock;
import dev.belay.msg.Message;
import dev.belay.ros2.ErrorPorts;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.endpoint.PendingCall;
import dev.belay.ros2.endpoint.SharedClient;
import dev.belay.ros2.internal.ServiceCalls;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.ServiceClient;
import dev.belay.ros2.transport.TransportException;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Takes a lifecycle node to a state, or through one transition. It asks for the state before each
 * step, so it can start again after a halt, a pause or a restart.
 */
final class ChangeLifecycleState extends StatefulAction {
  private static final Input<String> STATE =
      Port.input(
          "state", String.class, "The target state: unconfigured, inactive, active or finalized");
  private static final Input<String> TRANSITION =
      Port.input(
          "transition",
          String.class,
          "Instead of state, one transition: configure, cleanup, activate, deactivate or shutdown");
  private static final Input<Duration> SERVER_TIMEOUT =
      Port.input("server_timeout", Duration.class, "How long each transition may take")
          .withDefault(Duration.ofSeconds(60));

  static final NodeType TYPE =
      NodeType.action("ChangeLifecycleState", ChangeLifecycleState::new)
          .withPorts(
              StateInquiry.NODE_NAME,
              STATE,
              TRANSITION,
              RosPorts.DISCOVERY_TIMEOUT,
              SERVER_TIMEOUT,
              StateInquiry.CURRENT_STATE,
              ErrorPorts.ERROR,
              ErrorPorts.ERROR_MSG)
          .withDescription("Changes the state of a lifecycle node");

  /** What the ports said when the node started. */
  private record Order(
      SharedClient client,
      LifecycleState target,
      @Nullable LifecycleTransition only,
      long patience) {}

  private sealed interface Step {}

  /** Waits for the node's state, which tells what became of a transition that it has refused. */
  private record Asking(long since, @Nullable LifecycleTransition refused) implements Step {}

  private record Changing(LifecycleTransition transition, Set<Peer> servers, PendingCall call)
      implements Step {}

  private final StateInquiry inquiry;
  private final NamedEndpoint<SharedClient> service;
  private final ErrorPorts errors;
  private final Clock clock;
  private final OpenTransitions transitions;
  private final Set<LifecycleTransition> sent = EnumSet.noneOf(LifecycleTransition.class);
  private @Nullable Order order;
  private Step step = new Asking(0, null);

  private ChangeLifecycleState(NodeConfig config) {
    super(config);
    if (isSet(config, STATE) == isSet(config, TRANSITION)) {
      throw new NodeConfigException("give either state or transition");
    }
    if (isSet(config, STATE)) {
      config.checkAtLoad(STATE, LifecycleState::named);
    } else {
      config.checkAtLoad(TRANSITION, LifecycleTransition::named);
    }
    inquiry = new StateInquiry(config, this::wake);
    service =
        NamedEndpoint.ofNode(
            config, "lifecycle_msgs/srv/ChangeState", StateInquiry.NODE_NAME, "change_state");
    errors = new ErrorPorts(config);
    clock = service.ros().scheduler();
    transitions = OpenTransitions.of(service.ros());
  }

  /** An editor writes the port that is not used as empty text. */
  private static boolean isSet(NodeConfig config, Input<String> port) {
    return RosPorts.isKey(config, port) || RosPorts.setting(config, port).isPresent();
  }

  @Override
  public boolean takesSeveralTicks() {
    return true;
  }

  @Override
  protected Status onStart() {
    try {
      LifecycleTransition only =
          isSet(config(), TRANSITION) ? LifecycleTransition.named(read(TRANSITION)) : null;
      LifecycleState target = only == null ? LifecycleState.named(read(STATE)) : only.goal;
      order = new Order(service.get(), target, only, RosPorts.nanos(config(), SERVER_TIMEOUT));
      inquiry.begin();
    } catch (IllegalArgumentException | PortException | TransportException e) {
      return errors.fail(e);
    }
    sent.clear();
    step = new Asking(clock.nanos(), null);
    return onRunning();
  }

  @Override
  protected Status onRunning() {
    Status status = Status.FAILURE;
    try {
      Order current = requireNonNull(order);
      status =
          step instanceof Changing changing
              ? await(current, changing)
              : ask(current, (Asking) step);
      return status;
    } finally {
      if (status != Status.RUNNING) {
        inquiry.end();
      }
    }
  }

  private Status ask(Order current, Asking asking) {
    if (inquiry.isPresent() && !current.client.isUsable()) {
      inquiry.end();
      return inquiry.awaitServer(current.client, asking.since, errors);
    }
    Optional<LifecycleState> state = inquiry.poll();
    if (state.isPresent()) {
      return decide(current, asking, state.get());
    }
    if (!inquiry.isPresent()) {
      step = new Asking(clock.nanos(), asking.refused);
    } else if (clock.nanos() - asking.since >= current.patience) {
      return inquiry.failAsSilent(current.patience, errors);
    }
    return inquiry.awaitPresence(errors);
  }

  private Status decide(Order current, Asking asking, LifecycleState state) {
    String is = inquiry.node() + " is " + state;
    if (state == current.target) {
      return errors.clear();
    }
    // A transition is also refused if the node's manager has just made it.
    if (asking.refused != null && state != asking.refused.goal) {
      return errors.fail(
          FailureReason.UNSUCCESSFUL, is + ": its transition " + asking.refused + " failed");
    }
    LifecycleTransition next =
        current.only == null
            ? LifecycleTransition.toward(current.target, state).orElse(null)
            : current.only;
    if (next == null || !next.startsFrom(state)) {
      return errors.fail(
          FailureReason.WRONG_STATE,
          is
              + (next == null
                  ? ", and will never be " + current.target
                  : ", and so cannot " + next));
    }
    if (sent.contains(next)) {
      return errors.fail(FailureReason.WRONG_STATE, is + " again: something else changes it too");
    }
    return send(current, next, state);
  }

  private Status send(Order current, LifecycleTransition next, LifecycleState from) {
    ServiceClient client = current.client.endpoint();
    Message request =
        current.client.layout().request().convert(Map.of("transition", next.fieldsFrom(from)));
    try {
      var call = new PendingCall(client, request, clock, response -> wake());
      transitions.add(inquiry.node(), client, call, current.patience);
      sent.add(next);
      ServiceCalls.of(config()).requested(config(), current.client.name(), request);
      step = new Changing(next, Set.copyOf(client.peers()), call);
      return Status.RUNNING;
    } catch (TransportException e) {
      return errors.fail(e);
    }
  }

  private Status await(Order current, Changing changing) {
    // Looked at before the reply, since a node may answer and then leave.
    boolean gone = Collections.disjoint(changing.servers, current.client.endpoint().peers());
    PendingCall.Reply reply = changing.call.reply();
    LifecycleTransition transition = changing.transition;
    if (reply == null) {
      if (gone) {
        return errors.fail(
            FailureReason.SERVER_LOST,
            inquiry.node() + " left during its transition " + transition);
      }
      return clock.nanos() - changing.call.sentAt() < current.patience
          ? Status.RUNNING
          : errors.fail(
              FailureReason.RESPONSE_TIMEOUT,
              "%s did not %s in %s"
                  .formatted(inquiry.node(), transition, RosPorts.millis(current.patience)));
    }

    ServiceCalls.of(config())
        .answered(config(), reply.response(), clock.nanos() - reply.receivedAt());
    boolean done = reply.response().getBoolean("success");
    if (done) {
      inquiry.show(transition.goal.toString());
      if (transition.goal == current.target) {
        return errors.clear();
      }
    }
    var asking = new Asking(clock.nanos(), done ? null : transition);
    step = asking;
    inquiry.hurry();
    return ask(current, asking);
  }

  /** A transition that is under way cannot be cancelled, but no further one is asked for. */
  @Override
  protected void onHalted() {
    inquiry.end();
  }

  @Override
  protected Status onResume() {
    return onStart();
  }
}
