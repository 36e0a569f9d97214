package dev.belay.mission;

import dev.belay.core.Tree;
import dev.belay.core.TreeLoader;
import dev.belay.core.TreeOptions;
import dev.belay.monitor.Monitor;
import dev.belay.ros2.GoalScope;
import dev.belay.ros2.RosContext;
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
 * <p>Its missions share one {@link GoalScope}, so a new one's goals wait for the last one's to
 * stop. Closing it, which the JVM's exit does too, halts them all.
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
  private boolean closed;
  private boolean offersPause;

  BelayNode(RosContext ros, RosNode services, TreeLoader loader, @Nullable Monitor monitor) {
    this.ros = ros;
    this.services = services;
    this.loader = loader;
    this.monitor = monitor;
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
    return start(tree, () -> {});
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
                tree, checkpoint, ros.interfaces(), work -> Daemons.start("checkpoint", work)));
  }

  private synchronized Mission start(Tree tree, Runnable prepare) {
    if (!tree.options().service(RosContext.class).equals(Optional.of(ros))) {
      throw new IllegalArgumentException("load the tree with this node's treeOptions()");
    }
    try {
      if (closed) {
        throw new IllegalStateException("the node is closed");
      }
      prepare.run();
    } catch (RuntimeException e) {
      tree.close();
      throw e;
    }
    offerPause();
    ros.closeAtShutdown(tree);
    if (monitor != null) {
      monitor.watch(tree);
    }
    missions.removeIf(Mission::isOver);
    Mission mission = Mission.start(tree, ros, services);
    missions.add(mission);
    listeners.forEach(listener -> listener.accept(mission));
    return mission;
  }

  /** Not from the start, since a node may never run a mission. */
  synchronized void offerPause() {
    if (!offersPause) {
      offersPause = true;
      PauseServices.offer(ros, this::runningMissions);
    }
  }

  /**
   * At shutdown, once the goals have stopped: gives those who wait for a result time to pass it on.
   */
  synchronized void endMissions() {
    closed = true;
    missions.forEach(mission -> mission.closeWithin(LAST_RESULT_WAIT));
    missions.clear();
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
