package dev.belay.ros2;

import static java.util.Objects.requireNonNull;

import dev.belay.core.Tree;
import dev.belay.msg.ActionType;
import dev.belay.msg.Interfaces;
import dev.belay.msg.MessageType;
import dev.belay.ros2.action.ActionClient;
import dev.belay.ros2.action.ActionHandler;
import dev.belay.ros2.action.ActionServer;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.GoalObserver;
import dev.belay.ros2.action.Guard;
import dev.belay.ros2.action.HaltOutcome;
import dev.belay.ros2.action.LeftoverStore;
import dev.belay.ros2.action.SendOptions;
import dev.belay.ros2.action.StopMessage;
import dev.belay.ros2.action.client.ActionClients;
import dev.belay.ros2.action.client.ChannelClient;
import dev.belay.ros2.graph.Startup;
import dev.belay.ros2.guardian.Guardian;
import dev.belay.ros2.guardian.RobotGuard;
import dev.belay.ros2.internal.Alarms;
import dev.belay.ros2.internal.ThreadScheduler;
import dev.belay.ros2.lifecycle.Lifecycles;
import dev.belay.ros2.supervision.GuardLink;
import dev.belay.ros2.time.Scheduler;
import dev.belay.ros2.transport.Remapping;
import dev.belay.ros2.transport.Transport;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One ROS 2 node: its transport, its shared action clients, and every goal that they follow. Give
 * it to a tree as a service. Any number of trees can share it. Thread-safe.
 *
 * <p>Closing it, which the JVM's exit does too, closes its trees and cancels its goals.
 */
public final class RosContext implements AutoCloseable {
  /** How long a goal may take to stop, unless told otherwise. */
  public static final Duration DEFAULT_STOP_TIMEOUT = Duration.ofSeconds(3);

  /** How long goals may run while nothing watches them, unless told otherwise. */
  public static final Duration DEFAULT_LEASE = Duration.ofSeconds(2);

  /** How long the rest of the robot may take to start, unless told otherwise. */
  public static final Duration DEFAULT_STARTUP_TIMEOUT = Duration.ofSeconds(60);

  private static final Logger LOG = LoggerFactory.getLogger(RosContext.class);
  private static final Duration SHORTEST_LEASE = Duration.ofMillis(100);
  private static final Duration RESULT_LIFETIME = Duration.ofMinutes(15);

  private final Transport transport;
  private final Interfaces interfaces;
  private final Scheduler scheduler;
  private final @Nullable ThreadScheduler ownScheduler;
  private final InstantSource rosTime;
  private final Remapping remapping;
  private final Shutdown shutdown;
  private final Consumer<String> unfinishedHook;
  private final Startup startup;

  private final ActionClients clients;
  private final Map<String, String> servedTypes = new ConcurrentHashMap<>();

  private final SharedObjects shared = new SharedObjects();
  private final @Nullable Thread exitHook;

  private final AtomicReference<Duration> stopTimeout;
  private volatile Duration lease;

  private RosContext(Builder builder) {
    transport = builder.transport;
    interfaces = builder.interfaces;
    rosTime = builder.rosTime;
    remapping = builder.remapping;
    lease = builder.lease;
    unfinishedHook = builder.unfinished;
    stopTimeout = new AtomicReference<>(builder.stopTimeout);
    ownScheduler = builder.scheduler == null ? new ThreadScheduler() : null;
    scheduler = requireNonNull(builder.scheduler == null ? ownScheduler : builder.scheduler);
    startup = new Startup(scheduler, builder.startupTimeout);
    var lifecycles = new Lifecycles(transport, interfaces, scheduler);
    shared.get(Lifecycles.class, () -> lifecycles);
    RandomGenerator random = builder.random == null ? new SecureRandom() : builder.random;
    List<Guard> guards = new ArrayList<>();
    builder.guardian.get().ifPresent(guards::add);
    guards.add(
        new GuardLink(
            transport,
            interfaces,
            scheduler,
            name -> resolve(Remapping.Kind.TOPIC, name),
            builder.guardRequired));
    LeftoverStore leftovers =
        Objects.requireNonNullElseGet(builder.leftovers, () -> RobotGuard.fileOf(transport));
    BiConsumer<GoalHandle<?, ?>, HaltOutcome> hook = builder.escalation;
    clients =
        new ActionClients(
            new ActionClients.Setup(
                transport,
                interfaces,
                scheduler,
                remapping,
                lifecycles,
                random,
                stopTimeout::get,
                this::lease,
                guards,
                leftovers,
                id -> false,
                (goal, outcome) -> escalate(hook, goal, outcome)));
    shutdown =
        new Shutdown(
            clients,
            scheduler instanceof ThreadScheduler threads ? threads : null,
            () -> leaveGraph(guards, leftovers));
    exitHook = builder.closeAtExit ? new Thread(this::close, "belay-exit") : null;
  }

  private static void escalate(
      BiConsumer<GoalHandle<?, ?>, HaltOutcome> hook, GoalHandle<?, ?> goal, HaltOutcome outcome) {
    try {
      hook.accept(goal, outcome);
    } finally {
      Alarms.printUnlessLogged(LOG, goal + " may still be running: " + outcome);
    }
  }

  /** Starts building a context, which will own and close the transport. */
  public static Builder builder(Transport transport, Interfaces interfaces) {
    return new Builder(transport, interfaces);
  }

  /** The transport, for topics and services. Pass their names through {@link #resolve} first. */
  public Transport transport() {
    return transport;
  }

  /** The message layouts in use. */
  public Interfaces interfaces() {
    return interfaces;
  }

  /** The monotonic clock of protocol waits, and the context's threads. */
  public Scheduler scheduler() {
    return scheduler;
  }

  /** The time in which nodes wait for a robot that is still starting. */
  public Startup startup() {
    return startup;
  }

  /** The time to put in messages' stamps. */
  public InstantSource rosTime() {
    return rosTime;
  }

  /** How long a goal may take to stop, unless its node says otherwise. */
  public Duration stopTimeout() {
    return requireNonNull(stopTimeout.get());
  }

  /** Changes {@link #stopTimeout} for the goals that are sent from now on. */
  public void setStopTimeout(Duration timeout) {
    stopTimeout.set(SendOptions.stoppingWithin(timeout).stopTimeout());
  }

  /** How long goals may run while their tree does not tick, or while this process does not run. */
  public Duration lease() {
    return lease;
  }

  /** Changes {@link #lease} for the goals that are sent from now on. */
  public void setLease(Duration length) {
    lease = checkLease(length);
  }

  private static Duration checkLease(Duration length) {
    if (length.compareTo(SHORTEST_LEASE) < 0 || length.compareTo(Duration.ofDays(365)) > 0) {
      throw new IllegalArgumentException("lease must be from 100 ms to 365 days");
    }
    return length;
  }

  void enforceLeases() {
    clients.enforceLeases();
  }

  /**
   * A message for {@link RosActionNode#stopMessages} or {@link SendOptions#withStopMessages}.
   *
   * @throws IllegalArgumentException if the name is invalid, or the message does not fit or is too
   *     long
   */
  public <T> StopMessage stopMessage(String topic, MessageType<T> type, T message) {
    return new StopMessage(
        resolve(Remapping.Kind.TOPIC, topic),
        type.toMessage(message, interfaces.message(type.name())));
  }

  /**
   * Qualifies and remaps a name.
   *
   * @throws IllegalArgumentException if it is no valid ROS name
   */
  public String resolve(Remapping.Kind kind, String name) {
    return remapping.apply(kind, transport.node().qualify(name));
  }

  /**
   * The shared client of an action.
   *
   * @throws IllegalArgumentException if the name is invalid or in use with another type, or the
   *     type is unknown
   */
  public <G, F, R> ActionClient<G, F, R> actionClient(ActionType<G, F, R> type, String name) {
    return channelClient(type, name);
  }

  <G, F, R> ChannelClient<G, F, R> channelClient(ActionType<G, F, R> type, String name) {
    return clients.client(type, resolve(Remapping.Kind.ACTION, name));
  }

  /** Serves an action until the server or this context is closed. */
  public <G, F, R> ActionServer<G, F, R> actionServer(
      ActionType<G, F, R> type, String name, ActionHandler<G, F, R> handler) {
    var setup =
        new ActionServer.Setup(
            transport,
            interfaces,
            scheduler,
            rosTime,
            RESULT_LIFETIME,
            clients.orphans()::hasStoppingGoal);
    String resolved = resolve(Remapping.Kind.ACTION, name);
    servedTypes.put(resolved, type.name());
    return own(ActionServer.start(setup, type, resolved, handler));
  }

  /** The type of an action's server, once that is known. The graph shows only other nodes. */
  Optional<String> actionType(String name) {
    String resolved = resolve(Remapping.Kind.ACTION, name);
    return clients.typeOf(resolved).or(() -> Optional.ofNullable(servedTypes.get(resolved)));
  }

  /**
   * Closes a resource at shutdown, after the goals have stopped and before the transport closes.
   */
  public <T extends AutoCloseable> T own(T resource) {
    shutdown.own(resource);
    return resource;
  }

  /** The one object of this class that all users of this context share. */
  public <T> T shared(Class<T> type, Supplier<T> first) {
    return shared.get(type, first);
  }

  /** The goals whose end is not proved, oldest first. */
  public List<GoalHandle<?, ?>> liveGoals() {
    return clients.liveGoals();
  }

  /**
   * Waits for the goals that are stopping, and for stop goals, each for what is left of its {@code
   * stop_timeout}. Do not call it from a node.
   *
   * @return those that did not end
   */
  public List<GoalHandle<?, ?>> awaitStops() {
    return awaitStops(goal -> true);
  }

  /** As {@link #awaitStops()}, for some of the goals. */
  public List<GoalHandle<?, ?>> awaitStops(Predicate<GoalHandle<?, ?>> chosen) {
    return clients.awaitStops(chosen);
  }

  /** Starts telling an observer of every goal's events. */
  public void addGoalObserver(GoalObserver observer) {
    clients.addObserver(observer);
  }

  /** Stops telling an observer. */
  public void removeGoalObserver(GoalObserver observer) {
    clients.removeObserver(observer);
  }

  /**
   * Warms up the JVM for a halt. Only on a ThreadScheduler: another may have no thread to spare.
   */
  void rehearseHalt() {
    if (scheduler instanceof ThreadScheduler) {
      Rehearsal.startOnce(scheduler);
    }
  }

  /**
   * Registers a tree to be closed at shutdown. Nodes that use ROS do this for the tree that they
   * are in.
   */
  public void closeAtShutdown(Tree tree) {
    shutdown.add(tree, () -> new TreeWatch(scheduler, this::reportUnfinished));
  }

  /**
   * Halts the cleanups of this context's trees, as for a second signal. A shutdown then waits only
   * for their goals to stop.
   */
  public void haltCleanups() {
    shutdown.haltCleanups();
  }

  void reportUnfinished(String what) {
    scheduler.dispatchUrgently(
        () -> {
          try {
            unfinishedHook.accept(what);
          } finally {
            Alarms.raise(LOG, what);
          }
        });
  }

  /**
   * Closes the trees, waits for their cleanups, cancels every goal, waits up to {@code
   * stop_timeout} for them to end, and closes the transport last. A tick that does not end does not
   * delay the cancels. A second call waits for the first and gives the same answer.
   *
   * <p>From a node, a tree's observer or a transport's listener it only begins the shutdown, which
   * needs their threads.
   *
   * @return the goals that are left in doubt or, if the call only begins the shutdown, the live
   *     goals
   */
  public List<GoalHandle<?, ?>> shutDown() {
    return shutdown.run();
  }

  /** Whether {@link #shutDown} has begun. It is true before the shutdown halts the first tree. */
  public boolean isShuttingDown() {
    return shutdown.hasBegun();
  }

  private void leaveGraph(List<Guard> guards, LeftoverStore leftovers) {
    guards.forEach(Guard::close);
    leftovers.close();
    transport.close();
    if (ownScheduler != null) {
      ownScheduler.close();
    }
    if (exitHook != null) {
      try {
        Runtime.getRuntime().removeShutdownHook(exitHook);
      } catch (IllegalStateException e) {
        LOG.trace("the JVM is already exiting", e);
      }
    }
  }

  /** The same as {@link #shutDown}. */
  @Override
  public void close() {
    shutDown();
  }

  /** Collects a context's settings. */
  public static final class Builder {
    private final Transport transport;
    private final Interfaces interfaces;
    private @Nullable Scheduler scheduler;
    private @Nullable RandomGenerator random;
    private InstantSource rosTime = InstantSource.system();
    private Remapping remapping = Remapping.NONE;
    private Supplier<Optional<Guard>> guardian = this::usualGuardian;
    private boolean guardRequired;
    private @Nullable LeftoverStore leftovers;
    private Duration lease = DEFAULT_LEASE;
    private Duration stopTimeout = DEFAULT_STOP_TIMEOUT;
    private Duration startupTimeout = DEFAULT_STARTUP_TIMEOUT;
    private BiConsumer<GoalHandle<?, ?>, HaltOutcome> escalation = (goal, outcome) -> {};
    private Consumer<String> unfinished = what -> {};
    private boolean closeAtExit = true;

    private Builder(Transport transport, Interfaces interfaces) {
      this.transport = transport;
      this.interfaces = interfaces;
    }

    /** How long a goal may take to stop before it is in doubt; 3 s by default. */
    public Builder stopTimeout(Duration timeout) {
      stopTimeout = SendOptions.stoppingWithin(timeout).stopTimeout();
      return this;
    }

    /**
     * How long from now a node waits for a server, topic or transform that it has not seen yet; 60
     * s by default. With zero it waits only for its {@code discovery_timeout}.
     */
    public Builder startupTimeout(Duration timeout) {
      if (timeout.isNegative() || timeout.toDays() > 365) {
        throw new IllegalArgumentException("startup_timeout must be from 0 to 365 days");
      }
      startupTimeout = timeout;
      return this;
    }

    /**
     * Sets the escalation hook. It is called once, on a thread of its own, for each goal that moves
     * the robot and whose stop cannot be proved. Its tree may be gone by then.
     */
    public Builder onEscalation(BiConsumer<GoalHandle<?, ?>, HaltOutcome> hook) {
      escalation = hook;
      return this;
    }

    /**
     * Sets the hook for a cleanup or a stop goal that did not finish. It gets a sentence, on the
     * escalation hook's thread.
     */
    public Builder onUnfinished(Consumer<String> hook) {
      unfinished = hook;
      return this;
    }

    /** How long goals may run while nothing watches them; 2 s by default. */
    public Builder lease(Duration length) {
      lease = checkLease(length);
      return this;
    }

    private Optional<Guard> usualGuardian() {
      return transport
          .origin()
          .map(origin -> Guardian.onDemand(origin, transport.node(), interfaces));
    }

    /** Replaces the {@link Guardian} that a context on a real graph has by default. */
    public Builder guard(Guard guard) {
      guardian = () -> Optional.of(guard);
      return this;
    }

    /** Starts no {@link Guardian}, so a goal runs on if this process is killed or frozen. */
    public Builder withoutGuardian() {
      guardian = Optional::empty;
      return this;
    }

    /** Fails goals while no {@link RobotGuard} answers in the node's namespace. */
    public Builder requireGuard() {
      guardRequired = true;
      return this;
    }

    /** Replaces the file under {@code ROS_HOME} in which live goals are kept for the next start. */
    public Builder leftovers(LeftoverStore store) {
      leftovers = store;
      return this;
    }

    /** Renames topics, services and actions. */
    public Builder remapping(Remapping remapping) {
      this.remapping = remapping;
      return this;
    }

    /** The time for messages' stamps; the system's by default. */
    public Builder rosTime(InstantSource time) {
      rosTime = time;
      return this;
    }

    /** Replaces the context's threads and monotonic clock. The context does not close it. */
    public Builder scheduler(Scheduler scheduler) {
      this.scheduler = scheduler;
      return this;
    }

    /** Replaces the source of goal ids, to make a test repeatable. Never seed it on a robot. */
    public Builder goalIds(RandomGenerator random) {
      this.random = random;
      return this;
    }

    /** Whether the JVM's exit, by SIGINT and SIGTERM too, closes the context; true by default. */
    public Builder closeAtExit(boolean close) {
      closeAtExit = close;
      return this;
    }

    /**
     * Makes the context, which begins by cancelling the leftovers of an earlier run of its ROS
     * node.
     */
    public RosContext build() {
      RosContext context = new RosContext(this);
      if (context.exitHook != null) {
        Runtime.getRuntime().addShutdownHook(context.exitHook);
      }
      context.clients.orphans().takeOverLeftovers();
      return context;
    }
  }
}
