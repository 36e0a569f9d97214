package dev.belay.sim.kit;

import dev.belay.msg.ActionType;
import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import dev.belay.ros2.action.ActionServer;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.time.Scheduler;
import dev.belay.ros2.transport.ServiceHandler;
import dev.belay.ros2.transport.Transport;
import dev.belay.sim.internal.LifecycleFace;
import dev.belay.sim.kit.ServerScript.OnCancel;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An action server that does what its {@link ServerScript} says, misbehaves on request, and records
 * what it saw. It runs on any transport; {@link #kill} and {@link #transport} are for the in-memory
 * one.
 */
public final class ScriptedServer<G, F, R> implements AutoCloseable {
  /**
   * A request as it arrived, served or not.
   *
   * @param goal empty for a cancel that names no goal
   */
  public record Request(Service service, Optional<GoalId> goal, Duration at) {}

  private static final Duration ACTIVATION = Duration.ofMillis(20);

  private record Life<G>(Transport transport, ServerThread thread, ActionServer<G, ?, ?> server) {}

  final Scheduler scheduler;
  final ActionType<G, F, R> type;

  private final Supplier<? extends Transport> transports;
  private final Interfaces interfaces;
  private final String name;
  private final ServerScript<F, R> script = new ServerScript<>(this::becomeLifecycleNode);
  private final AtomicLong innerGoals = new AtomicLong();

  private final List<ScriptedGoal<G, F, R>> goals = Collections.synchronizedList(new ArrayList<>());
  private final List<Request> requests = Collections.synchronizedList(new ArrayList<>());
  private final List<String> violations = new CopyOnWriteArrayList<>();
  private final Set<GoalId> seenIds = ConcurrentHashMap.newKeySet();
  private final List<Consumer<ScriptedGoal<G, F, R>>> listeners = new CopyOnWriteArrayList<>();
  private final Map<Service, Integer> repliesToDrop = new ConcurrentHashMap<>();
  private final Map<Service, Duration> replyDelays = new ConcurrentHashMap<>();
  private volatile Duration resultLifetime = Duration.ofMinutes(15);
  private volatile Life<G> life;
  private volatile @Nullable LifecycleFace lifecycle;

  /**
   * Starts a server.
   *
   * @param transports opens a transport each time that the server starts; the server closes it
   * @param name fully qualified
   */
  public ScriptedServer(
      Supplier<? extends Transport> transports,
      Interfaces interfaces,
      Scheduler scheduler,
      ActionType<G, F, R> type,
      String name) {
    this.transports = transports;
    this.interfaces = interfaces;
    this.scheduler = scheduler;
    this.type = type;
    this.name = name;
    this.life = beginLife();
  }

  private Life<G> beginLife() {
    Transport transport = transports.get();
    ServerThread thread = new ServerThread(scheduler);
    lifecycle = script.nav2 ? showLifecycle(transport, thread) : null;
    Transport intercepted =
        new InterceptedTransport(
            transport,
            (service, handler) ->
                (request, reply) -> receive(service, request, reply, handler, thread));

    InstantSource time = () -> Instant.ofEpochSecond(1, scheduler.nanos());
    var setup = new ActionServer.Setup(intercepted, interfaces, scheduler, time, resultLifetime);
    var work = new ScriptedWork<>(this, thread, interfaces.action(type.name()));
    return new Life<>(transport, thread, ActionServer.start(setup, type, name, work));
  }

  private void becomeLifecycleNode() {
    if (lifecycle == null) {
      lifecycle = showLifecycle(life.transport(), life.thread());
    }
  }

  private LifecycleFace showLifecycle(Transport transport, ServerThread thread) {
    var face = new LifecycleFace(transport, interfaces);
    thread.after(ACTIVATION, () -> face.setActive(true));
    return face;
  }

  boolean isActive() {
    LifecycleFace face = lifecycle;
    return face == null || face.isActive();
  }

  /**
   * Takes a default goal from another scripted server, and returns the task that cancels this goal.
   */
  Runnable takeInnerGoal() {
    Life<G> present = life;
    GoalId id = new GoalId(name.hashCode(), innerGoals.incrementAndGet());
    G goal = type.goal().fromMessage(interfaces.action(type.name()).goal().defaults());
    AtomicBoolean accepted = new AtomicBoolean();
    present
        .thread()
        .request(
            Service.SEND_GOAL, () -> present.server().submit(id, goal).thenAccept(accepted::set));
    return () -> {
      if (accepted.get()) {
        present.thread().request(Service.CANCEL_GOAL, () -> present.server().cancel(id));
      }
    };
  }

  void started(ScriptedGoal<G, F, R> goal) {
    goals.add(goal);
    listeners.forEach(listener -> listener.accept(goal));
  }

  private void receive(
      Service service,
      Message request,
      Consumer<Message> reply,
      ServiceHandler handler,
      ServerThread thread) {
    record(service, request);
    thread.request(
        service,
        () -> {
          if (service != Service.CANCEL_GOAL || script.onCancel != OnCancel.IGNORE) {
            handler.handle(request, response -> answer(service, response, reply, thread));
          }
        });
  }

  private void record(Service service, Message request) {
    Message holder = service == Service.CANCEL_GOAL ? request.getMessage("goal_info") : request;
    Optional<GoalId> id = GoalId.fromBytes(holder.getMessage("goal_id").getBytes("uuid"));
    requests.add(new Request(service, id, Duration.ofNanos(scheduler.nanos())));
    if (service == Service.SEND_GOAL && id.isPresent() && !seenIds.add(id.get())) {
      violations.add(name + " got goal " + id.get() + " twice, which aborts an rclcpp server");
    } else if (service == Service.CANCEL_GOAL) {
      Message stamp = holder.getMessage("stamp");
      if (id.isEmpty() || stamp.getLong("sec") != 0 || stamp.getLong("nanosec") != 0) {
        violations.add(name + " got a cancel that also cancels other clients' goals");
      }
    }
  }

  private void answer(
      Service service, Message response, Consumer<Message> reply, ServerThread thread) {
    if (repliesToDrop.getOrDefault(service, 0) > 0) {
      repliesToDrop.merge(service, -1, Integer::sum);
      return;
    }
    boolean quietRefusal =
        service == Service.CANCEL_GOAL
            && script.onCancel == OnCancel.REFUSE_QUIETLY
            && response.getInt("return_code") == 1;
    Message sent = quietRefusal ? response.with("return_code", 0) : response;
    thread.after(replyDelays.getOrDefault(service, Duration.ZERO), () -> reply.accept(sent));
  }

  /** The action's name. */
  public String name() {
    return name;
  }

  /** How it behaves; change it at any time. */
  public ServerScript<F, R> script() {
    return script;
  }

  /** The goals that it accepted, also before any restart, oldest first. */
  public List<ScriptedGoal<G, F, R>> goals() {
    return List.copyOf(goals);
  }

  /** The goal that it accepted at this position, from 0. */
  public ScriptedGoal<G, F, R> goal(int index) {
    if (index >= goals.size()) {
      throw new AssertionError(
          name + " accepted " + goals.size() + " goals, so none has the index " + index);
    }
    return goals.get(index);
  }

  /** Tells a listener of each goal as it is accepted. */
  public void onGoal(Consumer<ScriptedGoal<G, F, R>> listener) {
    listeners.add(listener);
  }

  /** The requests that reached one service, oldest first. */
  public List<Request> requests(Service service) {
    return List.copyOf(requests).stream().filter(request -> request.service() == service).toList();
  }

  /** Requests that would harm a real server or its other clients. */
  public List<String> violations() {
    return List.copyOf(violations);
  }

  /** Serves the next requests to a service, but loses this many replies. */
  public void dropReplies(Service service, int count) {
    repliesToDrop.put(service, count);
  }

  /** Serves requests to a service at once, but replies late. */
  public void delayReplies(Service service, Duration delay) {
    replyDelays.put(service, delay);
  }

  /**
   * Restarts the server so that it forgets each goal this long after the goal's end. The default is
   * 15 minutes.
   */
  public void restartWithResultLifetime(Duration lifetime) {
    resultLifetime = lifetime;
    close();
    restart();
  }

  /** Stops like a paused process. Each service keeps its last 10 requests. */
  public void freeze() {
    life.thread().freeze();
  }

  /** Goes on after {@link #freeze}. */
  public void thaw() {
    life.thread().thaw();
  }

  /** The in-memory transport that it uses now, to cut its link. */
  public InMemoryTransport transport() {
    if (life.transport() instanceof InMemoryTransport inMemory) {
      return inMemory;
    }
    throw new IllegalStateException(name + " is not on an in-memory network");
  }

  /**
   * Dies as from {@code kill -9}, but stays matched until the DDS lease expires. Its goals stop
   * with it.
   */
  public void kill() {
    transport().kill();
    close();
  }

  /**
   * Starts the server again, with no memory of its goals. If it is still running, it is killed
   * first.
   */
  public void restart() {
    if (life.transport() instanceof InMemoryTransport && !life.thread().isDead()) {
      kill();
    }
    close();
    life = beginLife();
  }

  /** Exits without ending its goals, which stop with it. Its endpoints vanish at once. */
  @Override
  public void close() {
    life.thread().die();
    goals().forEach(ScriptedGoal::die);
    life.server().close();
    life.transport().close();
  }
}
