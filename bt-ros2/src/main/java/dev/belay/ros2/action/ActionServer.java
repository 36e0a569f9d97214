package dev.belay.ros2.action;

import static dev.belay.ros2.internal.ActionProtocol.CANCEL_NONE;
import static dev.belay.ros2.internal.ActionProtocol.CANCEL_REJECTED;
import static dev.belay.ros2.internal.ActionProtocol.CANCEL_TERMINATED;
import static dev.belay.ros2.internal.ActionProtocol.CANCEL_UNKNOWN_GOAL;

import dev.belay.msg.ActionLayout;
import dev.belay.msg.ActionType;
import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import dev.belay.msg.ServiceLayout;
import dev.belay.ros2.internal.ActionProtocol;
import dev.belay.ros2.time.Scheduler;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.ServiceHandler;
import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Serves a ROS 2 action, answering as rclcpp does, except that it rejects a repeated goal id. It
 * takes up to 1,024 goals at once, and keeps the results of the last 128.
 */
public final class ActionServer<G, F, R> implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ActionServer.class);
  private static final int MOST_LIVE = 1_024;
  private static final int MOST_ENDED = 128;
  private static final int MOST_RESULT_REQUESTS = 64;

  /**
   * What a server works with.
   *
   * @param rosTime stamps the goals, for clients that cancel by time
   * @param resultLifetime how long after its end a goal is still known
   * @param earlierWorkMayGoOn whether goals that an earlier run of this server sent may be running.
   *     It then does not answer about a goal that it does not know, since a client would take the
   *     answer "unknown" as proof that the goal has ended.
   */
  public record Setup(
      Transport transport,
      Interfaces interfaces,
      Scheduler scheduler,
      InstantSource rosTime,
      Duration resultLifetime,
      BooleanSupplier earlierWorkMayGoOn) {
    /** For a server whose earlier runs have left no goals running. */
    public Setup(
        Transport transport,
        Interfaces interfaces,
        Scheduler scheduler,
        InstantSource rosTime,
        Duration resultLifetime) {
      this(transport, interfaces, scheduler, rosTime, resultLifetime, () -> false);
    }
  }

  private final Setup setup;
  private final String name;
  private final ActionType<G, F, R> type;
  private final ActionHandler<G, F, R> handler;
  private final ActionLayout layout;
  private final Message emptyCancelReply;
  private final Message emptyStatusList;
  private final Message emptyStatus;
  private final Publisher status;
  private final Publisher feedback;

  // Guarded by the lock, under which no handler method runs.
  private final Object lock = new Object();
  private final List<Endpoint> endpoints = new ArrayList<>();
  private final Map<GoalId, ServerGoal<G, F, R>> goals = new LinkedHashMap<>();
  private final Map<GoalId, Scheduler.Timer> expiries = new LinkedHashMap<>();
  private final Set<GoalId> undecided = new HashSet<>();
  private boolean closed;

  private ActionServer(
      Setup setup, ActionType<G, F, R> type, String name, ActionHandler<G, F, R> handler) {
    this.setup = setup;
    this.name = name;
    this.type = type;
    this.handler = handler;
    Interfaces interfaces = setup.interfaces();
    layout = interfaces.action(type.name());
    emptyCancelReply = interfaces.service(ActionProtocol.CANCEL_TYPE).response().defaults();
    emptyStatusList = interfaces.message(ActionProtocol.STATUS_TYPE).defaults();
    emptyStatus = interfaces.message("action_msgs/msg/GoalStatus").defaults();
    Transport transport = setup.transport();
    status =
        transport.publisher(name + ActionProtocol.STATUS, emptyStatusList.layout(), Qos.LATCHED);
    endpoints.add(status);
    feedback =
        transport.publisher(name + ActionProtocol.FEEDBACK, layout.feedbackMessage(), Qos.DEFAULT);
    endpoints.add(feedback);
  }

  /**
   * Starts serving. Applications usually ask their ROS context instead.
   *
   * @param name fully qualified
   */
  public static <G, F, R> ActionServer<G, F, R> start(
      Setup setup, ActionType<G, F, R> type, String name, ActionHandler<G, F, R> handler) {
    ActionServer<G, F, R> server = new ActionServer<>(setup, type, name, handler);
    try {
      ServiceLayout cancel = setup.interfaces().service(ActionProtocol.CANCEL_TYPE);
      server.serve(ActionProtocol.CANCEL_GOAL, cancel, server::onCancel);
      server.serve(ActionProtocol.GET_RESULT, server.layout.getResult(), server::onResultRequest);
      server.serve(ActionProtocol.SEND_GOAL, server.layout.sendGoal(), server::onGoal);
    } catch (RuntimeException e) {
      server.close();
      throw e;
    }
    return server;
  }

  private void serve(String suffix, ServiceLayout service, ServiceHandler serviceHandler) {
    Endpoint endpoint = setup.transport().serve(name + suffix, service, serviceHandler);
    synchronized (lock) {
      endpoints.add(endpoint);
    }
  }

  /**
   * Takes a goal from this process, as if a client had sent it.
   *
   * @return whether it was accepted
   */
  public CompletionStage<Boolean> submit(GoalId id, G goal) {
    CompletableFuture<Boolean> accepted = new CompletableFuture<>();
    onGoal(
        layout
            .sendGoal()
            .request()
            .defaults()
            .with("goal_id.uuid", id.toBytes())
            .with("goal", type.goal().toMessage(goal, layout.goal())),
        reply -> accepted.complete(reply.getBoolean("accepted")));
    return accepted;
  }

  /** Cancels a goal from this process, as if a client had asked. */
  public void cancel(GoalId id) {
    Message request = setup.interfaces().service(ActionProtocol.CANCEL_TYPE).request().defaults();
    onCancel(request.with("goal_info.goal_id.uuid", id.toBytes()), reply -> {});
  }

  private void onGoal(Message request, Consumer<Message> reply) {
    GoalId id = GoalId.in(request).orElse(null);
    G goal = type.goal().fromMessage(request.getMessage("goal"));
    if (id == null || !reserve(id)) {
      reply.accept(layout.sendGoal().response().defaults());
      return;
    }
    var unused =
        CompletableFuture.completedStage(goal)
            .thenCompose(handler::accept)
            .exceptionally(
                failure -> {
                  LOG.error("{} rejects a goal because its handler failed", name, failure);
                  return false;
                })
            .thenAccept(accepted -> decide(id, goal, accepted, reply));
  }

  private boolean reserve(GoalId id) {
    synchronized (lock) {
      int live = goals.size() - expiries.size() + undecided.size();
      return !closed && live < MOST_LIVE && !goals.containsKey(id) && undecided.add(id);
    }
  }

  private void decide(GoalId id, G value, boolean accepted, Consumer<Message> reply) {
    Instant now = setup.rosTime().instant();
    ServerGoal<G, F, R> goal;
    synchronized (lock) {
      undecided.remove(id);
      if (!accepted || closed) {
        reply.accept(layout.sendGoal().response().defaults());
        return;
      }
      Message info =
          emptyStatus
              .getMessage("goal_info")
              .with("goal_id.uuid", id.toBytes())
              .with("stamp.sec", now.getEpochSecond())
              .with("stamp.nanosec", now.getNano());
      goal = new ServerGoal<>(this, id, value, now, info);
      goals.put(id, goal);
      Message response = layout.sendGoal().response().defaults();
      reply.accept(response.with("accepted", true).with("stamp", info.get("stamp")));
      publishStatus();
    }
    try {
      handler.start(goal);
    } catch (RuntimeException e) {
      LOG.error("{} aborts goal {} because its handler failed", name, id, e);
      finish(goal, GoalState.ABORTED, layout.result().defaults());
    }
  }

  private void onCancel(Message request, Consumer<Message> reply) {
    Message info = request.getMessage("goal_info");
    Optional<GoalId> id = GoalId.in(info);
    Instant by = Instant.ofEpochSecond(info.getLong("stamp.sec"), info.getLong("stamp.nanosec"));
    boolean stamped = !by.equals(Instant.EPOCH);
    List<ServerGoal<G, F, R>> named = new ArrayList<>();
    synchronized (lock) {
      for (ServerGoal<G, F, R> goal : goals.values()) {
        boolean inTime = stamped ? !goal.acceptedAt.isAfter(by) : id.isEmpty();
        if (inTime || goal.id().equals(id.orElse(null))) {
          named.add(goal);
        }
      }
    }
    List<ServerGoal<G, F, R>> cancelable =
        named.stream().filter(goal -> goal.state == GoalState.EXECUTING).toList();
    List<ServerGoal<G, F, R>> allowed = cancelable.stream().filter(handler::allowCancel).toList();
    int code = CANCEL_NONE;
    if (!cancelable.isEmpty() && allowed.isEmpty()) {
      code = CANCEL_REJECTED;
    } else if (cancelable.isEmpty() && id.isPresent() && !stamped) {
      code = named.isEmpty() ? CANCEL_UNKNOWN_GOAL : CANCEL_TERMINATED;
    }
    if (code == CANCEL_UNKNOWN_GOAL && setup.earlierWorkMayGoOn().getAsBoolean()) {
      return;
    }
    beginCanceling(allowed, code, reply);
    allowed.forEach(goal -> goal.cancelRequest.complete(true));
  }

  private void beginCanceling(
      List<ServerGoal<G, F, R>> allowed, int code, Consumer<Message> reply) {
    synchronized (lock) {
      List<Message> canceling = new ArrayList<>();
      for (ServerGoal<G, F, R> goal : allowed) {
        if (goal.state == GoalState.EXECUTING) {
          goal.state = GoalState.CANCELING;
          canceling.add(goal.info);
        }
      }
      boolean endedMeanwhile = canceling.isEmpty() && !allowed.isEmpty();
      reply.accept(
          emptyCancelReply
              .with("return_code", endedMeanwhile ? CANCEL_TERMINATED : code)
              .with("goals_canceling", canceling));
      if (!canceling.isEmpty()) {
        publishStatus();
      }
    }
  }

  private void onResultRequest(Message request, Consumer<Message> reply) {
    boolean mayDeny = !setup.earlierWorkMayGoOn().getAsBoolean();
    synchronized (lock) {
      ServerGoal<G, F, R> goal = GoalId.in(request).map(goals::get).orElse(null);
      if (goal == null) {
        if (mayDeny) {
          reply.accept(layout.getResult().response().defaults());
        }
      } else if (goal.resultReply != null) {
        reply.accept(goal.resultReply);
      } else {
        if (goal.resultRequests.isEmpty()) {
          // The first status can overtake the acceptance, and rclpy then ignores it. Without a
          // status, "ros2 action send_goal" does not cancel its goal at Ctrl-C.
          publishStatus();
        }
        goal.resultRequests.add(reply);
        if (goal.resultRequests.size() > MOST_RESULT_REQUESTS) {
          goal.resultRequests.remove();
        }
      }
    }
  }

  void publishFeedback(ServerGoal<G, F, R> goal, F value) {
    Message message =
        layout
            .feedbackMessage()
            .defaults()
            .with("feedback", type.feedback().toMessage(value, layout.feedback()));
    synchronized (lock) {
      if (!goal.state.isTerminal()) {
        publish(feedback, message.with("goal_id", goal.info.get("goal_id")));
      }
    }
  }

  void end(ServerGoal<G, F, R> goal, GoalState state, R result) {
    finish(goal, state, type.result().toMessage(result, layout.result()));
  }

  private void finish(ServerGoal<G, F, R> goal, GoalState state, Message result) {
    Message reply =
        layout
            .getResult()
            .response()
            .defaults()
            .with("status", state.code())
            .with("result", result);
    synchronized (lock) {
      if (goal.state.isTerminal()) {
        return;
      }
      goal.state = state;
      goal.resultReply = reply;
      if (closed) {
        return;
      }
      for (Consumer<Message> request; (request = goal.resultRequests.poll()) != null; ) {
        request.accept(reply);
      }
      publishStatus();
      Scheduler scheduler = setup.scheduler();
      long expiry = scheduler.nanos() + setup.resultLifetime().toNanos();
      expiries.put(goal.id(), scheduler.at(expiry, () -> expire(goal.id())));
      if (expiries.size() > MOST_ENDED) {
        expire(expiries.keySet().iterator().next());
      }
    }
  }

  private void expire(GoalId id) {
    synchronized (lock) {
      Scheduler.Timer timer = expiries.remove(id);
      if (timer != null) {
        timer.cancel();
        goals.remove(id);
      }
    }
  }

  private void publishStatus() {
    List<Message> list = new ArrayList<>(goals.size());
    for (ServerGoal<G, F, R> goal : goals.values()) {
      list.add(emptyStatus.with("goal_info", goal.info).with("status", goal.state.code()));
    }
    publish(status, emptyStatusList.with("status_list", list));
  }

  private void publish(Publisher publisher, Message message) {
    try {
      publisher.publish(message);
    } catch (TransportException e) {
      LOG.debug("{} could not publish: {}", name, e.getMessage());
    }
  }

  /**
   * Withdraws the server. Goals that are still live get a {@linkplain ServerGoal#cancelRequest
   * cancel request}, and their clients find the server lost: end them first to tell the clients
   * more.
   */
  @Override
  public void close() {
    List<ServerGoal<G, F, R>> known;
    List<Endpoint> open;
    synchronized (lock) {
      closed = true;
      known = List.copyOf(goals.values());
      open = List.copyOf(endpoints);
      expiries.values().forEach(Scheduler.Timer::cancel);
    }
    for (ServerGoal<G, F, R> goal : known) {
      if (!goal.state.isTerminal()) {
        goal.cancelRequest.complete(true);
      }
    }
    open.forEach(Endpoint::close);
  }
}
