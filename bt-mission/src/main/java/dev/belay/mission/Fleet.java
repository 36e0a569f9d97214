package dev.belay.mission;

import dev.belay.ros2.RosContext;
import dev.belay.ros2.internal.Daemons;
import dev.belay.ros2.internal.ThreadScheduler;
import dev.belay.ros2.node.NodeParameters;
import dev.belay.ros2.node.RosNode;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Remapping;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;

/**
 * Robots in different namespaces, driven from one ROS node. Thread-safe.
 *
 * <pre>{@code
 * try (Fleet fleet = BelayNode.builder("fleet").arguments(args).startFleet()) {
 *   Mission first = fleet.add("/robot1").start(Path.of("mission.xml"));
 *   Mission second = fleet.add("/robot2").start(Path.of("mission.xml"));
 *   System.out.println(first.await() + "; " + second.await());
 * }
 * }</pre>
 *
 * <p>The robots share the transport, the guardian, the parameters and the time. Each has its own
 * goals, resources, guard and leftovers, so a goal in doubt blocks only its own robot.
 */
public final class Fleet implements AutoCloseable {
  /** The tick period of a fleet's trees, unless a parameter gives another. */
  public static final Duration DEFAULT_TICK_PERIOD = Duration.ofMillis(100);

  /** These topics usually have absolute names, but in a fleet each robot has its own. */
  private static final Set<String> ROBOTS_TOPICS = Set.of("/tf", "/tf_static", "/battery_status");

  /** Owns what the robots share, and sends no goal. */
  private final BelayNode host;

  private final ContextSettings settings;
  private final ThreadScheduler threads;
  private final Map<String, BelayNode> robots = new ConcurrentSkipListMap<>();

  // Guarded by this. A halt does not take that lock.
  private final List<Consumer<BelayNode>> listeners = new ArrayList<>();
  private NodeParameters passedOn;
  private boolean closed;

  private Fleet(BelayNode host, ContextSettings settings) {
    this.host = host;
    this.settings = settings;
    this.threads = (ThreadScheduler) host.ros().scheduler();
    this.passedOn = host.services().parameters();
  }

  static Fleet on(BelayNode host, ContextSettings settings) {
    var fleet = new Fleet(host, settings);
    host.ros().<AutoCloseable>own(fleet::closeRobots);
    host.services().followParameters(fleet::passOn);
    return fleet;
  }

  /** Passes on only the parameters that changed, since a robot may have its own values. */
  private synchronized void passOn(NodeParameters now) {
    for (BelayNode robot : robots.values()) {
      if (!now.stopTimeout().equals(passedOn.stopTimeout())) {
        robot.ros().setStopTimeout(now.stopTimeout());
      }
      if (!now.lease().equals(passedOn.lease())) {
        robot.ros().setLease(now.lease());
      }
    }
    passedOn = now;
  }

  /** The parameters, time and log of all the robots. */
  public RosNode services() {
    return host.services();
  }

  /**
   * Adds a robot, which stays until its node or the fleet is closed. Relative names, {@code /tf},
   * {@code /tf_static} and {@code /battery_status} are in its namespace.
   *
   * @param namespace such as {@code /robot1}; a relative one is under the fleet's
   * @throws IllegalArgumentException if that is no namespace, or has a robot already
   * @throws IllegalStateException if the fleet is closed
   */
  public BelayNode add(String namespace) {
    return add(namespace, context -> {});
  }

  /** As {@link #add(String)}, for a robot whose context differs from the fleet's settings. */
  public synchronized BelayNode add(String namespace, Consumer<RosContext.Builder> changes) {
    NodeName name = nameIn(namespace);
    if (closed) {
      throw new IllegalStateException("the fleet is closed");
    }
    if (robots.containsKey(name.namespace())) {
      throw new IllegalArgumentException(
          "the fleet has a robot in " + name.namespace() + " already");
    }
    ThreadScheduler own = threads.branch();
    // The transport closes last, so a successor finds this robot's leftovers.
    var view = new TransportView(host.ros().transport(), name, () -> forget(name, own));
    BelayNode robot;
    try {
      RosContext.Builder context =
          settings
              .builder(view, host.ros().interfaces(), services())
              .remapping(remappingOf(name))
              .scheduler(own);
      changes.accept(context);
      robot = new BelayNode(context.build(), services(), host.loader(), null);
    } catch (RuntimeException | Error e) {
      view.close();
      throw e;
    }
    robot.ros().<AutoCloseable>own(robot::endMissions);
    robots.put(name.namespace(), robot);
    listeners.forEach(listener -> Daemons.attempt(() -> listener.accept(robot)));
    return robot;
  }

  private synchronized void forget(NodeName robot, ThreadScheduler own) {
    own.close();
    robots.remove(robot.namespace());
  }

  private NodeName nameIn(String namespace) {
    NodeName fleet = host.ros().transport().node();
    return new NodeName(namespace.equals("/") ? "/" : fleet.qualify(namespace), fleet.name());
  }

  /**
   * The remapping rules of the arguments apply first. They also apply to the topics that were moved
   * into the robot's namespace.
   */
  private Remapping remappingOf(NodeName robot) {
    Remapping rules = settings.arguments().remapping(robot);
    return (kind, name) -> {
      String remapped = rules.apply(kind, name);
      return kind == Remapping.Kind.TOPIC && remapped.equals(name) && ROBOTS_TOPICS.contains(name)
          ? rules.apply(kind, robot.qualify(name.substring(1)))
          : remapped;
    };
  }

  /** The robots that are there now, by their full namespaces, in order. */
  public Map<String, BelayNode> robots() {
    return Collections.unmodifiableMap(new LinkedHashMap<>(robots));
  }

  /**
   * Tells a listener of each robot: those that are there, and each new one before it can be used.
   */
  synchronized void followRobots(Consumer<BelayNode> listener) {
    listeners.add(listener);
    robots.values().forEach(listener);
  }

  /**
   * Halts every mission that is running, as {@link Mission#halt} does. No robot waits for another.
   * A {@link TreeServer} that queues or preempts starts no further mission until its robot is
   * resumed.
   *
   * @return those missions, whose results say when the robots have stopped
   */
  public List<Mission> halt() {
    // This uses loops, because the first use of a lambda would delay the first halt by a
    // millisecond.
    List<Mission> missions = new ArrayList<>();
    for (BelayNode robot : robots.values()) {
      robot.desk().holdQueues();
      missions.addAll(robot.runningMissions());
    }
    // A caller's own tree is halted at the end of its tick.
    List<Mission> others = new ArrayList<>();
    List<CompletableFuture<?>> results = new ArrayList<>();
    for (Mission mission : missions) {
      if (!mission.tree().isCallerInside()) {
        others.add(mission);
        results.add(mission.result());
      }
      mission.tree().requestHalt();
    }
    // Extra threads would slow the cancels, so they are started only for ticks that are stuck.
    threads.await(
        CompletableFuture.allOf(results.toArray(new CompletableFuture<?>[0])),
        threads.nanos() + Mission.SOUND_TICK.toNanos());
    together(others.stream().filter(mission -> !mission.result().isDone()).toList(), Mission::halt);
    return List.copyOf(missions);
  }

  private void closeRobots() {
    synchronized (this) {
      closed = true;
    }
    together(List.copyOf(robots.values()), BelayNode::close);
  }

  /** On threads that are not Belay's daemons, since a shutdown does not wait on those. */
  private static <T> void together(List<T> all, Consumer<T> work) {
    CompletableFuture.allOf(
            all.stream()
                .map(
                    one ->
                        CompletableFuture.runAsync(
                            () -> work.accept(one),
                            task -> new Thread(task, "belay-fleet").start()))
                .toArray(CompletableFuture<?>[]::new))
        .join();
  }

  /**
   * Closes all the robots at once, and leaves the graph when their goals have stopped. The JVM's
   * exit does that too.
   */
  @Override
  public void close() {
    host.close();
  }
}
