package dev.belay.mission;

import dev.belay.core.Diagnostic;
import dev.belay.core.TreeDocument;
import dev.belay.core.TreeOptions;
import dev.belay.interfaces.btcpp_ros2_interfaces.ExecuteTree;
import dev.belay.mission.operator.Answer;
import dev.belay.mission.operator.BelayStatus;
import dev.belay.mission.operator.BelayStatus.Service;
import dev.belay.mission.status.Texts;
import dev.belay.ros2.internal.Daemons;
import dev.belay.ros2.transport.Remapping;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Serves BehaviorTree.ROS2's {@code ExecuteTree} action until its node closes: one mission at a
 * time, each a fresh tree. Thread-safe.
 *
 * <p>A node's first server also offers {@code get_loaded_trees} and {@code ~/reload}.
 */
public final class TreeServer {
  /** The blackboard key that holds a goal's payload. */
  public static final String PAYLOAD = "payload";

  /** The action's name, unless told otherwise. */
  public static final String DEFAULT_ACTION = "bt_execution";

  /** How many missions may wait, unless told otherwise. */
  public static final int DEFAULT_QUEUE_LIMIT = 10;

  /** The most that {@link Builder#queueLimit} allows. */
  public static final int LONGEST_QUEUE = 100;

  private static final Logger LOG = LoggerFactory.getLogger(TreeServer.class);
  private static final int MOST_RELOADS = 8;
  private static final int MOST_LINES = 100;

  /**
   * What happens to a goal that arrives while a mission runs.
   *
   * <p>A mission that waits starts only when the last one's goals and cleanups have ended. It also
   * waits while a goal that moves the robot is in doubt, from {@code ~/pause} to {@code ~/resume},
   * and after an unfinished cleanup or stop goal until {@code ~/resume}.
   */
  public enum WhenBusy {
    /** It is rejected. */
    REJECT,
    /** It waits for its turn. */
    QUEUE,
    /** It halts the running mission, and takes the place of one that waits. */
    PREEMPT
  }

  private final OperatorDesk desk;
  private final String action;
  private final Supplier<TreeDocument> source;
  private final ServedTrees trees;
  private final MissionQueue queue;
  private final Consumer<String> progress;
  private final Executor reloader = Daemons.serial("reload");
  private final Semaphore reloads = new Semaphore(MOST_RELOADS);
  private volatile Optional<String> refusedReload = Optional.empty();

  private TreeServer(Builder builder, ServedTrees trees) {
    this.desk = builder.node.desk();
    this.action = builder.node.ros().resolve(Remapping.Kind.ACTION, builder.action);
    this.source = builder.source;
    this.trees = trees;
    this.progress = builder.progress;
    this.queue =
        new MissionQueue(builder.node, trees, builder.whenBusy, builder.queueLimit, progress);
  }

  /**
   * Starts building a server.
   *
   * @param source reads the trees with the node's {@link BelayNode#loader}, at the start and at
   *     each reload
   */
  public static Builder builder(BelayNode node, Supplier<TreeDocument> source) {
    return new Builder(node, source);
  }

  /**
   * Serves trees that are neither checked nor reloaded, and rejects goals while a mission runs. See
   * {@link Builder} for the parameters.
   */
  public static void serve(
      BelayNode node,
      String action,
      TreeDocument trees,
      Supplier<TreeOptions.Builder> options,
      Consumer<String> progress) {
    Builder builder = builder(node, () -> trees).action(action).progress(progress);
    new TreeServer(builder, new ServedTrees(trees, options)).open(builder, /* reloadable= */ false);
  }

  private void open(Builder builder, boolean reloadable) {
    BelayNode node = builder.node;
    if (desk.add(queue, this::describe)) {
      desk.serve(
          Service.GET_LOADED_TREES,
          (request, reply) -> reply.accept(Map.of("tree_ids", treeIds())));
      if (reloadable) {
        desk.offer(Service.RELOAD, request -> reloadOnRequest());
      }
    }
    node.ros().actionServer(ExecuteTree.TYPE, builder.action, queue);
    // This closes before the action server, so the clients still get their results.
    node.ros()
        .<AutoCloseable>own(
            () -> {
              node.awaitResults();
              queue.close();
            });
    desk.open();
  }

  private BelayStatus.Server describe() {
    return new BelayStatus.Server(
        action,
        treeIds().size(),
        queue.isPaused(),
        queue.trouble().map(what -> Texts.cut(what, Texts.SENTENCE)),
        refusedReload);
  }

  /** The action's fully qualified name. */
  public String action() {
    return action;
  }

  /** The IDs of the trees that are served. */
  public List<String> treeIds() {
    return trees.ids();
  }

  /** What the check of those trees found. */
  public List<Diagnostic> warnings() {
    return trees.warnings();
  }

  /**
   * Reads the trees again, for the missions that start from now on. If this or the source throws,
   * the server keeps the old trees.
   *
   * @throws RefusedTreesException if there is no tree, or any has an error
   */
  public synchronized void reload() {
    try {
      trees.replace(source.get());
      refusedReload = Optional.empty();
      progress.accept("reloaded: " + String.join(", ", treeIds()));
    } catch (RuntimeException e) {
      String why =
          Texts.cut(MissionResult.messageOf(e).lines().findFirst().orElse(""), Texts.SENTENCE);
      refusedReload = Optional.of(why);
      LOG.warn("the reload is refused, and the old trees stay in service: {}", why);
      throw e;
    } finally {
      desk.changed();
    }
  }

  private CompletableFuture<Answer> reloadOnRequest() {
    if (!reloads.tryAcquire()) {
      return CompletableFuture.completedFuture(
          new Answer(false, MOST_RELOADS + " reloads are already running"));
    }
    return CompletableFuture.supplyAsync(this::tryReload, reloader);
  }

  private Answer tryReload() {
    try {
      reload();
      int count = treeIds().size();
      return answer(
          true,
          count + (count == 1 ? " tree is" : " trees are") + " in service",
          warnings().stream().map(Diagnostic::toString).toList());
    } catch (RuntimeException | Error e) {
      return answer(
          false,
          "the reload is refused, and the old trees stay in service",
          MissionResult.messageOf(e).lines().toList());
    } finally {
      reloads.release();
    }
  }

  private static Answer answer(boolean success, String verdict, List<String> findings) {
    StringBuilder text = new StringBuilder(verdict);
    findings.stream()
        .limit(MOST_LINES)
        .forEach(line -> text.append('\n').append(Texts.cut(line, Texts.SENTENCE)));
    if (findings.size() > MOST_LINES) {
      text.append("\nand ").append(findings.size() - MOST_LINES).append(" more");
    }
    return new Answer(success, text.toString());
  }

  /** Collects a server's settings. */
  public static final class Builder {
    private final BelayNode node;
    private final Supplier<TreeDocument> source;
    private String action = DEFAULT_ACTION;
    private WhenBusy whenBusy = WhenBusy.REJECT;
    private int queueLimit = DEFAULT_QUEUE_LIMIT;
    private Supplier<TreeOptions.Builder> options;
    private Consumer<String> progress = line -> {};

    private Builder(BelayNode node, Supplier<TreeDocument> source) {
      this.node = node;
      this.source = source;
      this.options = node::treeOptions;
    }

    /**
     * Names the action.
     *
     * @throws IllegalArgumentException if it is no valid ROS name
     */
    public Builder action(String name) {
      node.ros().resolve(Remapping.Kind.ACTION, name);
      action = name;
      return this;
    }

    /** {@link WhenBusy#REJECT} by default. */
    public Builder whenBusy(WhenBusy policy) {
      whenBusy = policy;
      return this;
    }

    /** How many missions may wait under {@link WhenBusy#QUEUE}. A further goal is rejected. */
    public Builder queueLimit(int missions) {
      if (missions < 1 || missions > LONGEST_QUEUE) {
        throw new IllegalArgumentException(
            "a queue holds from 1 to " + LONGEST_QUEUE + " missions");
      }
      queueLimit = missions;
      return this;
    }

    /**
     * Gives the options of each tree that is checked or run, starting from {@link
     * BelayNode#treeOptions}.
     */
    public Builder treeOptions(Supplier<TreeOptions.Builder> each) {
      options = each;
      return this;
    }

    /** Receives a line as each mission waits, starts, ends or is rejected. It must be brief. */
    public Builder progress(Consumer<String> lines) {
      progress = lines;
      return this;
    }

    /**
     * Reads and checks the trees, and starts taking goals.
     *
     * @throws RefusedTreesException if there is no tree, or any has an error
     */
    public TreeServer start() {
      TreeDocument first = source.get();
      var trees = new ServedTrees(first, options);
      trees.replace(first);
      var server = new TreeServer(this, trees);
      server.open(this, /* reloadable= */ true);
      return server;
    }
  }
}
