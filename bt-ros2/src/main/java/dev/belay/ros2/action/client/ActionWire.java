package dev.belay.ros2.action.client;

import static java.util.Objects.requireNonNull;

import dev.belay.msg.ActionLayout;
import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.ServiceLayout;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.action.Readiness;
import dev.belay.ros2.action.protocol.CancelReply;
import dev.belay.ros2.internal.ActionProtocol;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.ServiceClient;
import dev.belay.ros2.transport.ServiceClient.Call;
import dev.belay.ros2.transport.Transport;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A client's five endpoints of one action, and the messages on them. */
final class ActionWire implements AutoCloseable {

  /** Deeper than ROS 2's 10, so that one goal's fast feedback does not push out another's. */
  private static final int FEEDBACK_DEPTH = 128;

  /** What arrives without a request. */
  interface Listener {
    void serversChanged();

    void status(Peer server, Map<GoalId, GoalState> states);

    void feedback(Peer server, GoalId goal, Message feedback);
  }

  /** Receives a reply to a result request. */
  interface ResultListener {
    void result(Peer server, GoalState state, Message result);
  }

  /** The endpoints that depend on the action's type, which a cancel does not need. */
  private record Typed(ActionLayout layout, ServiceClient goals, ServiceClient results) {}

  private final List<Endpoint> endpoints = new CopyOnWriteArrayList<>();
  private final AtomicBoolean hearsStatus = new AtomicBoolean();
  private final Listener listener;
  private final Supplier<Endpoint> subscribeToStatus;
  private final Message emptyCancel;
  private final Message emptyGoalInfo;
  private final Message emptyUuid;
  private final ServiceClient cancels;
  private final @Nullable Typed typed;

  /**
   * With no layout, the wire can only cancel goals, and receives nothing until {@link #hearStatus}.
   */
  ActionWire(
      Transport transport,
      Interfaces interfaces,
      String action,
      @Nullable ActionLayout layout,
      Listener listener) {
    ServiceLayout cancelLayout = interfaces.service(ActionProtocol.CANCEL_TYPE);
    MessageLayout statusLayout = interfaces.message(ActionProtocol.STATUS_TYPE);
    emptyCancel = cancelLayout.request().defaults();
    emptyGoalInfo = emptyCancel.getMessage("goal_info");
    emptyUuid = emptyGoalInfo.getMessage("goal_id");
    this.listener = listener;
    subscribeToStatus =
        () ->
            transport.subscribe(
                action + ActionProtocol.STATUS,
                statusLayout,
                Qos.LATCHED,
                (server, status) -> listener.status(server, states(status)));
    try {
      cancels = keep(transport.client(action + ActionProtocol.CANCEL_GOAL, cancelLayout));
      typed = layout == null ? null : openTyped(transport, action, layout);
    } catch (RuntimeException e) {
      endpoints.forEach(Endpoint::close);
      throw e;
    }
  }

  /** The server's last status is latched, so it arrives too. Later calls do nothing. */
  void hearStatus() {
    if (!hearsStatus.getAndSet(true)) {
      keep(subscribeToStatus.get());
    }
  }

  private Typed openTyped(Transport transport, String action, ActionLayout layout) {
    hearStatus();
    BiConsumer<Peer, Message> onFeedback =
        (server, message) ->
            GoalId.in(message)
                .ifPresent(id -> listener.feedback(server, id, message.getMessage("feedback")));
    var qos =
        new Qos(/* reliable= */ !Nav2Habits.streamsFeedback(layout.name()), false, FEEDBACK_DEPTH);
    keep(
        transport.subscribe(
            action + ActionProtocol.FEEDBACK, layout.feedbackMessage(), qos, onFeedback));
    ServiceClient results =
        keep(transport.client(action + ActionProtocol.GET_RESULT, layout.getResult()));
    return new Typed(
        layout,
        keep(transport.client(action + ActionProtocol.SEND_GOAL, layout.sendGoal())),
        results);
  }

  private <E extends Endpoint> E keep(E endpoint) {
    endpoints.add(endpoint);
    endpoint.onPeersChanged(listener::serversChanged);
    return endpoint;
  }

  private static Map<GoalId, GoalState> states(Message status) {
    Map<GoalId, GoalState> states = new LinkedHashMap<>();
    for (Message entry : status.getMessages("status_list")) {
      GoalState state = GoalState.ofCode(entry.getInt("status"));
      if (state != GoalState.UNKNOWN) {
        GoalId.in(entry.getMessage("goal_info")).ifPresent(id -> states.put(id, state));
      }
    }
    return states;
  }

  /** The servers that a goal or a cancel would reach. */
  Set<Peer> matchedServers() {
    Set<Peer> servers = new LinkedHashSet<>(cancels.peers());
    if (typed != null) {
      servers.addAll(typed.goals().peers());
    }
    return servers;
  }

  /** The servers that are matched on every endpoint. */
  Set<Peer> completeServers() {
    Set<Peer> servers = new HashSet<>(cancels.peers());
    endpoints.forEach(endpoint -> servers.retainAll(endpoint.peers()));
    return servers;
  }

  boolean hasTwinServers() {
    return cancels.hasTwinServers();
  }

  /** A goal is sent only where a cancel could follow it, and its result could be read. */
  Optional<Readiness> refusal() {
    // The goal service is asked first, because its answer names the server.
    Optional<Readiness> mismatch =
        Stream.concat(Stream.ofNullable(typed).map(Typed::goals), endpoints.stream())
            .flatMap(endpoint -> endpoint.typeMismatch().stream())
            .findFirst()
            .map(why -> new Readiness.Refused(FailureReason.TYPE_MISMATCH, why));
    return mismatch.or(
        () ->
            cancels
                .refusal()
                .or(() -> typed == null ? Optional.empty() : typed.goals().refusal())
                .map(why -> new Readiness.Refused(FailureReason.SERVER_UNAVAILABLE, why)));
  }

  /** Asks about a goal that no server has. Each server answers at once, and does nothing else. */
  Call probe(GoalId unknown, Consumer<Peer> listener) {
    return typed == null
        ? cancel(unknown, cancelRequest(unknown), (server, reply) -> listener.accept(server))
        : askResult(unknown, (server, state, result) -> listener.accept(server));
  }

  Call sendGoal(GoalId id, Message goal, BiConsumer<Peer, Boolean> listener) {
    Typed ends = requireNonNull(typed);
    Message request =
        ends.layout().sendGoal().request().defaults().with("goal_id", uuid(id)).with("goal", goal);
    return ends.goals()
        .call(request, (server, reply) -> listener.accept(server, reply.getBoolean("accepted")));
  }

  /** The stamp stays zero: with one, the server would cancel other clients' goals too. */
  Message cancelRequest(GoalId id) {
    return emptyCancel.with("goal_info", emptyGoalInfo.with("goal_id", uuid(id)));
  }

  Call cancel(GoalId id, Message request, BiConsumer<Peer, CancelReply> listener) {
    return cancels.call(request, (server, reply) -> listener.accept(server, meaning(reply, id)));
  }

  private static CancelReply meaning(Message reply, GoalId id) {
    return switch (reply.getInt("return_code")) {
      case ActionProtocol.CANCEL_UNKNOWN_GOAL -> CancelReply.UNKNOWN_GOAL;
      case ActionProtocol.CANCEL_TERMINATED -> CancelReply.NOT_CANCELABLE;
      default -> canceling(reply).contains(id) ? CancelReply.CANCELING : CancelReply.REFUSED;
    };
  }

  private static List<GoalId> canceling(Message reply) {
    List<GoalId> ids = new ArrayList<>();
    reply.getMessages("goals_canceling").forEach(info -> GoalId.in(info).ifPresent(ids::add));
    return ids;
  }

  Call cancelBroadly(Instant acceptedBy, Consumer<Optional<List<GoalId>>> listener) {
    Message request =
        emptyCancel
            .with("goal_info.stamp.sec", acceptedBy.getEpochSecond())
            .with("goal_info.stamp.nanosec", acceptedBy.getNano());
    return cancels.call(
        request,
        (server, reply) ->
            listener.accept(
                reply.getInt("return_code") == ActionProtocol.CANCEL_REJECTED
                    ? Optional.empty()
                    : Optional.of(canceling(reply))));
  }

  boolean canAskForResults() {
    return typed != null;
  }

  Call askResult(GoalId id, ResultListener listener) {
    Typed ends = requireNonNull(typed);
    Message request = ends.layout().getResult().request().defaults().with("goal_id", uuid(id));
    return ends.results()
        .call(
            request,
            (server, reply) ->
                listener.result(
                    server, GoalState.ofCode(reply.getInt("status")), reply.getMessage("result")));
  }

  private Message uuid(GoalId id) {
    return emptyUuid.with("uuid", id.toBytes());
  }

  @Override
  public void close() {
    endpoints.forEach(Endpoint::close);
  }
}
