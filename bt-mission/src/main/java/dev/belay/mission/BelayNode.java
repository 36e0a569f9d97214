package dev.belay.mission;

import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.core.TreeLoader;
import dev.belay.core.TreeOptions;
import dev.belay.mission.operator.BelayStatus;
import dev.belay.mission.operator.MissionStatus;
import dev.belay.mission.status.Roster;
import dev.belay.monitor.Monitor;
import dev.belay.ros2.GoalScope;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.internal.Daemons;
import dev.belay.ros2.node.RosNode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A whole ROS node that runs missions on one robot. Thread-safe.
 *
 * <pre>{@code
 * try (BelayNode node = BelayNode.builder("mission").arguments(args).start()) {
 *   MissionResult result = node.start(Path.of("mission.xml")).await();
 * }
 * }</pre>
 *
 * <p>Its missions share one {@link GoalScope}, so the goals of a new mission wait until those of
 * the previous one have stopped. Closing the node halts all its missions. The JVM's exit closes it.
 */
public final class BelayNode implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(BelayNode.class);
  private static final Duration LAST_RESULT_WAIT = Duration.ofMillis(200);

  private final RosContext ros;
  private final RosNode services;
  private final TreeLoader loader;
  private final @Nullable Monitor monitor;
  private final GoalScope scope = new GoalScope();
  private final Set<Mission> missions = ConcurrentHashMap.newKeySet();
  private final List<Consumer<Mission>> listeners = new ArrayList<>();
  private final OperatorDesk desk;

  BelayNode(RosContext ros, RosNode services, TreeLoader loader, @Nullable Monitor monitor) {
    this.ros = ros;
    this.services = services;
    this.loader = loader;
    this.monitor = monitor;
    this.desk = new OperatorDesk(ros, this::runningMissions);
  }

  /** Starts building a node with this name, unless its ROS arguments give another. */
  public static BelayNodeBuilder builder(String name) {
    return new BelayNodeBuilder(name);
  }

  /** Its goals, clients and servers. */
  public RosContext ros() {
    return ros;
  }

  /** Its parameters, time and log. */
  public RosNode services() {
    return services;
  }

  public Optional<Monitor> monitor() {
    return Optional.ofNullable(monitor);
  }

  /** A strict loader with the standard nodes and the application's. */
  public TreeLoader loader() {
    return loader;
  }

  List<Mission> runningMissions() {
    return missions.stream().filter(mission -> !mission.isOver()).toList();
  }

  /** Tells a listener of each mission: those that are running, and each that starts. */
  synchronized void followMissions(Consumer<Mission> listener) {
    listeners.add(listener);
    runningMissions().forEach(listener);
  }

  /** The options for a new tree of this node, with the parameters as they are now. */
  public TreeOptions.Builder treeOptions() {
    return services
        .configure(TreeOptions.builder())
        .service(RosContext.class, ros)
        .service(GoalScope.class, scope);
  }

  /**
   * Starts the main tree of a file, and logs its warnings.
   *
   * @throws dev.belay.core.LoadException if the tree is refused; nothing has been sent then
   */
  public Mission start(Path file) {
    Tree tree = loader.load(file, treeOptions().build());
    tree.diagnostics().forEach(warning -> LOG.warn("{}", warning));
    return start(tree);
  }

  /**
   * Starts a tree on a thread of its own, and closes it when it ends.
   *
   * @throws IllegalArgumentException if the tree was not made with {@link #treeOptions}
   * @throws IllegalStateException if this node is closed
   */
  public Mission start(Tree tree) {
    return start(tree, () -> {}, null);
  }

  /**
   * As {@link #start(Tree)}, for a mission that saves its progress before each goal that moves the
   * robot.
   *
   * @throws CheckpointException if that cannot be done, or the mission cannot be resumed; the tree
   *     has then been closed
   */
  public Mission start(Tree tree, Checkpoint checkpoint) {
    return start(
        tree,
        () ->
            Checkpointer.attach(
                tree, checkpoint, ros.interfaces(), work -> Daemons.start("checkpoint", work)),
        null);
  }

  /** Starts a served mission. Its server updates the entry while it waits and when it ends. */
  Mission start(Tree tree, Roster.Entry entry) {
    return start(tree, () -> {}, entry);
  }

  private synchronized Mission start(Tree tree, Runnable prepare, Roster.@Nullable Entry served) {
    if (!tree.options().service(RosContext.class).equals(Optional.of(ros))) {
      throw new IllegalArgumentException("load the tree with this node's treeOptions()");
    }
    // First, so that a shutdown which has not begun yet will find it.
    ros.closeAtShutdown(tree);
    try {
      if (ros.isShuttingDown()) {
        throw new IllegalStateException("the node is closed");
      }
      prepare.run();
    } catch (RuntimeException e) {
      tree.close();
      throw e;
    }
    desk.open();
    if (monitor != null) {
      monitor.watch(tree);
    }
    missions.removeIf(Mission::isOver);
    Roster.Entry entry = served != null ? served : desk.roster.add(tree.id());
    entry.follow(tree);
    Mission mission = Mission.start(tree, ros, services);
    missions.add(mission);
    if (served == null) {
      var unused = mission.result().whenComplete((result, error) -> showEnd(entry, result, error));
    }
    listeners.forEach(listener -> listener.accept(mission));
    return mission;
  }

  private static void showEnd(
      Roster.Entry entry, @Nullable MissionResult result, @Nullable Throwable error) {
    if (result == null) {
      entry.show(MissionStatus.State.ABORTED, String.valueOf(error));
    } else if (result.succeeded()) {
      entry.show(MissionStatus.State.SUCCEEDED, result.toString());
    } else {
      boolean stopped = result.status() == Status.IDLE && result.goalsInDoubt().isEmpty();
      entry.show(
          stopped ? MissionStatus.State.CANCELED : MissionStatus.State.ABORTED, result.toString());
    }
  }

  /**
   * Its missions and its goals in doubt. The node publishes this once a mission or a server has
   * started.
   */
  public BelayStatus status() {
    return desk.status();
  }

  OperatorDesk desk() {
    return desk;
  }

  List<GoalHandle<?, ?>> stoppingGoals() {
    return scope.stoppingGoals(ros);
  }

  /**
   * At shutdown, once the goals have stopped: gives those who wait for a result time to pass it on.
   */
  synchronized void awaitResults() {
    missions.forEach(mission -> mission.closeWithin(LAST_RESULT_WAIT));
    missions.clear();
  }

  void endMissions() {
    awaitResults();
    desk.close();
  }

  /**
   * Halts the missions, and leaves the graph once their goals have stopped: {@link
   * RosContext#shutDown}.
   */
  @Override
  public void close() {
    ros.close();
  }
}
