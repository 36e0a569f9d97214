package dev.belay.mission.operator;

import dev.belay.interfaces.btcpp_ros2_interfaces.ExecuteTree;
import dev.belay.mission.operator.BelayStatus.Service;
import dev.belay.mission.operator.MissionStatus.State;
import dev.belay.msg.Message;
import dev.belay.msg.ServiceLayout;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.ActionClient;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.internal.ActionProtocol;
import dev.belay.ros2.transport.ServiceClient;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * A Belay in another process, as {@code belay ctl} sees it. Thread-safe.
 *
 * <p>The requests block, so do not make them from a node or a listener. They throw {@link
 * NoAnswerException} if the other Belay lacks the service, sends nothing for 5 s, or has not
 * answered in a minute.
 */
public final class RemoteBelay implements AutoCloseable {
  private static final Duration DISCOVERY = Duration.ofSeconds(10);
  private static final Duration ANSWER = Duration.ofMinutes(1);
  private static final long REPLY_NANOS = 100_000_000;

  /** A mission's own timeouts bound its cleanups. */
  private static final Duration END = Duration.ofDays(365);

  /** Whether its status still arrives. */
  public enum Presence {
    HEARD,
    /** No status has arrived for 5 s. It is frozen, disconnected or killed. */
    SILENT,
    /** It has left the graph. */
    GONE
  }

  private final RosContext ros;
  private final StatusFeed feed;
  private final Map<String, ServiceClient> clients = new ConcurrentHashMap<>();

  private RemoteBelay(RosContext ros, StatusFeed feed) {
    this.ros = ros;
    this.feed = feed;
  }

  /**
   * Finds the Belays that run missions or serve trees, by name. Unless a node is named, it looks
   * for half a second more after the last that it has found.
   *
   * @param where a node's full name, or a namespace; {@code /} for all
   * @param patience how long to look if there is none
   */
  public static List<RemoteBelay> find(RosContext ros, String where, Duration patience) {
    return Search.run(ros, where, patience).stream()
        .map(feed -> new RemoteBelay(ros, feed))
        .toList();
  }

  /** Its node's full name. */
  public String name() {
    return feed.node;
  }

  /** Its latest status. Throws if none has arrived, or if it has another format version. */
  public BelayStatus status() {
    return feed.latest();
  }

  /**
   * Sets who gets the status now, and each later one. It runs on the transport's thread, and must
   * be brief.
   */
  public void follow(Consumer<BelayStatus> listener) {
    feed.follow(listener);
  }

  public Presence presence() {
    return feed.presence();
  }

  /** The client that starts its missions. They are goals of this process, and end with it. */
  public ActionClient<ExecuteTree.Goal, ExecuteTree.Feedback, ExecuteTree.Result> missions() {
    // So that a cancel need not wait for discovery.
    client(
        action() + ActionProtocol.CANCEL_GOAL,
        ros.interfaces().service(ActionProtocol.CANCEL_TYPE));
    return ros.actionClient(ExecuteTree.TYPE, action());
  }

  private String action() {
    return status()
        .server()
        .orElseThrow(() -> new NoAnswerException(name() + " serves no trees"))
        .action();
  }

  /** The IDs of its trees. */
  public List<String> trees() {
    return call(Service.GET_LOADED_TREES, Map.of()).getStrings("tree_ids");
  }

  /** Succeeds once its goals are proved to have stopped. */
  public Answer pause() {
    return ask(Service.PAUSE, Map.of());
  }

  public Answer resume() {
    return ask(Service.RESUME, Map.of());
  }

  /** The lines after the answer's first are what the check of the trees found. */
  public Answer reload() {
    return ask(Service.RELOAD, Map.of());
  }

  /**
   * Declares that the robot is at rest although a goal is in doubt, so that other goals can be
   * sent.
   *
   * @param goalId its first 8 to 32 hexadecimal digits
   */
  public Answer release(String goalId) {
    return ask(Service.RELEASE, Map.of("load_namespace", goalId));
  }

  /** Cancels one mission, whoever started it, and waits until it has ended or is in doubt. */
  public MissionStatus cancel(GoalId mission) {
    BelayStatus before = status();
    requestCancel(Map.of("goal_info", Map.of("goal_id", Map.of("uuid", mission.toBytes()))));
    return awaitEnd(mission, before);
  }

  /** As {@link #cancel} for all missions at once, so that none that waits starts in between. */
  public List<MissionStatus> cancelAll() {
    BelayStatus before = status();
    Set<GoalId> ids = new LinkedHashSet<>();
    // The reply leaves out those that are being cancelled already. A number is no goal's id.
    before.openMissions().stream()
        .filter(mission -> mission.id().matches("[0-9a-f]{32}"))
        .forEach(mission -> ids.add(GoalId.parse(mission.id())));
    requestCancel(Map.of())
        .getMessages("goals_canceling")
        .forEach(info -> GoalId.in(info).ifPresent(ids::add));
    return ids.stream().map(id -> awaitEnd(id, before)).toList();
  }

  private Message requestCancel(Map<String, ?> request) {
    return call(
        action() + ActionProtocol.CANCEL_GOAL,
        ros.interfaces().service(ActionProtocol.CANCEL_TYPE),
        request);
  }

  private MissionStatus awaitEnd(GoalId goal, BelayStatus before) {
    String id = goal.toString();
    CompletableFuture<Message> reply = new CompletableFuture<>();
    CompletableFuture<MissionStatus> doubt = new CompletableFuture<>();
    ServiceClient.Call call =
        send(
            action() + ActionProtocol.GET_RESULT,
            ros.interfaces().action(ActionProtocol.MISSION_TYPE).getResult(),
            Map.of("goal_id", Map.of("uuid", goal.toBytes())),
            reply);
    try {
      feed.await(
          () -> {
            missionIn(status(), id)
                .filter(mission -> mission.state() == State.IN_DOUBT)
                .ifPresent(doubt::complete);
            return reply.isDone() || doubt.isDone();
          },
          END,
          "the mission had ended");
      // The status may be older than an end whose reply is on its way.
      if (!ros.scheduler().await(reply, ros.scheduler().nanos() + REPLY_NANOS)) {
        return doubt.join();
      }
    } finally {
      call.forget();
    }
    GoalState state = GoalState.ofCode(reply.join().getInt("status"));
    if (!state.isTerminal()) {
      throw new NoAnswerException(action() + " does not know the mission " + id);
    }
    String tree =
        missionIn(before, id)
            .or(() -> missionIn(status(), id))
            .map(MissionStatus::tree)
            .orElse("a mission");
    return new MissionStatus(
        id,
        tree,
        State.valueOf(state.name()),
        reply.join().getString("result.return_message"),
        List.of());
  }

  private static Optional<MissionStatus> missionIn(BelayStatus status, String id) {
    return status.missions().stream().filter(mission -> mission.id().equals(id)).findFirst();
  }

  private Answer ask(Service service, Map<String, ?> request) {
    Message reply = call(service, request);
    return new Answer(reply.getBoolean("success"), reply.getString("message"));
  }

  private Message call(Service service, Map<String, ?> request) {
    String name = status().services().get(service);
    if (name == null) {
      throw new NoAnswerException(name() + " does not offer " + service.usualName());
    }
    return call(name, service.layout(), request);
  }

  private Message call(String service, ServiceLayout layout, Map<String, ?> request) {
    CompletableFuture<Message> reply = new CompletableFuture<>();
    ServiceClient.Call call = send(service, layout, request, reply);
    try {
      feed.await(reply::isDone, ANSWER, service + " had answered");
      return reply.join();
    } finally {
      call.forget();
    }
  }

  private ServiceClient client(String service, ServiceLayout layout) {
    return clients.computeIfAbsent(service, name -> ros.transport().client(name, layout));
  }

  private ServiceClient.Call send(
      String service,
      ServiceLayout layout,
      Map<String, ?> request,
      CompletableFuture<Message> reply) {
    ServiceClient client = client(service, layout);
    feed.await(() -> client.peers().contains(feed.peer), DISCOVERY, service + " was found");
    return client.call(
        layout.request().convert(request),
        (server, message) -> {
          // Every server in a namespace has the same get_loaded_trees.
          if (server.equals(feed.peer)) {
            reply.complete(message);
          }
        });
  }

  /** Stops listening. It does nothing to the other Belay or its missions. */
  @Override
  public void close() {
    feed.close();
    clients.values().forEach(ServiceClient::close);
  }
}
