package dev.belay.cli;

import dev.belay.core.Leaf;
import dev.belay.core.Node;
import dev.belay.core.Status;
import dev.belay.core.TickException;
import dev.belay.core.Tree;
import dev.belay.core.TreeDocument;
import dev.belay.core.TreeObserver;
import dev.belay.core.TreeOptions;
import dev.belay.interfaces.btcpp_ros2_interfaces.ExecuteTree;
import dev.belay.interfaces.btcpp_ros2_interfaces.ExecuteTree.Feedback;
import dev.belay.interfaces.btcpp_ros2_interfaces.ExecuteTree.Goal;
import dev.belay.interfaces.btcpp_ros2_interfaces.ExecuteTree.Result;
import dev.belay.interfaces.btcpp_ros2_interfaces.NodeStatus;
import dev.belay.ros2.GoalScope;
import dev.belay.ros2.NodeSender;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.ActionHandler;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.action.ServerGoal;
import dev.belay.ros2.internal.Daemons;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** BehaviorTree.ROS2's {@code ExecuteTree} action: one mission at a time, each a fresh tree. */
final class TreeServer implements ActionHandler<Goal, Feedback, Result> {
  /** The blackboard key that holds a goal's payload. */
  static final String PAYLOAD = "payload";

  private static final Logger LOG = LoggerFactory.getLogger(TreeServer.class);
  private static final Duration LAST_RESULT_WAIT = Duration.ofMillis(200);
  private static final int LONGEST_QUOTE = 100;

  /** How a mission ended: a terminal state, with the result's fields. */
  private record Ending(GoalState state, Status status, String message) {}

  private final RosContext ros;
  private final TreeDocument trees;
  private final Supplier<TreeOptions.Builder> options;
  private final Function<Tree, Status> runner;
  private final Consumer<String> progress;
  private final GoalScope scope = new GoalScope();
  private final AtomicBoolean busy = new AtomicBoolean();
  private final BlockingQueue<Optional<ServerGoal<Goal, Feedback, Result>>> accepted =
      new LinkedBlockingQueue<>();
  private final CompletableFuture<Boolean> stopped = new CompletableFuture<>();

  TreeServer(
      RosContext ros,
      TreeDocument trees,
      Supplier<TreeOptions.Builder> options,
      Function<Tree, Status> runner,
      Consumer<String> progress) {
    this.ros = ros;
    this.trees = trees;
    this.options = options;
    this.runner = runner;
    this.progress = progress;
  }

  /** Takes goals until the context closes. */
  void listen(String action) {
    ros.actionServer(ExecuteTree.TYPE, action, this);
    // This closes before the action server, so the halted mission's client still gets its result.
    ros.<AutoCloseable>own(
        () -> {
          accepted.add(Optional.empty());
          ros.scheduler().await(stopped, ros.scheduler().nanos() + LAST_RESULT_WAIT.toNanos());
        });
  }

  @Override
  public CompletionStage<Boolean> accept(Goal goal) {
    boolean free = busy.compareAndSet(false, true);
    if (!free) {
      progress.accept("rejected " + quote(goal.targetTree()) + ": another mission is running");
    }
    return CompletableFuture.completedStage(free);
  }

  @Override
  public void start(ServerGoal<Goal, Feedback, Result> goal) {
    accepted.add(Optional.of(goal));
  }

  /** Ticks each mission on this thread, until the context closes. */
  void runMissions() {
    try {
      for (var next = accepted.take(); next.isPresent(); next = accepted.take()) {
        ServerGoal<Goal, Feedback, Result> goal = next.get();
        end(goal, execute(goal));
        // A node may have interrupted this thread to halt its tree, which must not end the server.
        Thread.interrupted();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      stopped.complete(true);
    }
  }

  private Ending execute(ServerGoal<Goal, Feedback, Result> goal) {
    String id = goal.goal().targetTree();
    if (!trees.treeIds().contains(id)) {
      return failed(
          "there is no tree " + quote(id) + "; there are " + String.join(", ", trees.treeIds()));
    }
    progress.accept("mission " + id + " starts");
    Tree tree;
    try {
      TreeOptions.Builder settings = options.get().service(GoalScope.class, scope);
      tree = trees.instantiate(id, settings.set(PAYLOAD, goal.goal().payload()).build());
    } catch (RuntimeException e) {
      return failed(String.valueOf(e.getMessage()));
    }
    Ending ending = tick(tree, goal);
    List<String> doubts =
        ros.awaitStops().stream()
            .filter(
                left ->
                    left.options().sender() instanceof NodeSender sender
                        && tree.equals(sender.node().config().tree()))
            .map(Session::describeDoubt)
            .toList();
    // CANCELED or SUCCEEDED would tell the client that the robot is at rest.
    return doubts.isEmpty()
        ? ending
        : failed(ending.message() + ", but " + String.join("; ", doubts));
  }

  private Ending tick(Tree tree, ServerGoal<Goal, Feedback, Result> goal) {
    Status status;
    try (tree) {
      tree.addObserver(new RunningLeaf(path -> goal.publishFeedback(new Feedback(path))));
      // A halt waits for its goals, whose answers come on the thread that brought the cancel.
      goal.cancelRequest().thenRun(() -> Daemons.start("cancel", tree::halt));
      status = goal.state() == GoalState.CANCELING ? Status.IDLE : runner.apply(tree);
    } catch (RuntimeException | Error e) {
      LOG.debug("the mission failed", e);
      return failed(e instanceof TickException ? String.valueOf(e.getMessage()) : e.toString());
    }
    if (status != Status.IDLE) {
      GoalState state = status == Status.SUCCESS ? GoalState.SUCCEEDED : GoalState.ABORTED;
      return new Ending(state, status, "the tree ended with " + status);
    }
    return goal.state() == GoalState.CANCELING
        ? new Ending(GoalState.CANCELED, Status.RUNNING, "the tree was halted by a cancel")
        : new Ending(GoalState.ABORTED, Status.RUNNING, "the tree was halted by its server");
  }

  private static Ending failed(String message) {
    return new Ending(GoalState.ABORTED, Status.FAILURE, message);
  }

  private void end(ServerGoal<Goal, Feedback, Result> goal, Ending ending) {
    progress.accept("mission " + ending.state() + ": " + ending.message());
    Result result = new Result(new NodeStatus(code(ending.status())), ending.message());
    // The client may answer the result with its next goal at once.
    busy.set(false);
    switch (ending.state()) {
      case SUCCEEDED -> goal.succeed(result);
      case CANCELED -> goal.canceled(result);
      default -> goal.abort(result);
    }
  }

  private static int code(Status status) {
    return switch (status) {
      case IDLE -> NodeStatus.IDLE;
      case RUNNING -> NodeStatus.RUNNING;
      case SUCCESS -> NodeStatus.SUCCESS;
      case FAILURE -> NodeStatus.FAILURE;
      case SKIPPED -> NodeStatus.SKIPPED;
    };
  }

  private static String quote(String text) {
    return '"'
        + (text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text)
        + '"';
  }

  /** At the end of a tick, names the last leaf that began to run in it. */
  private static final class RunningLeaf implements TreeObserver {
    private final Consumer<String> listener;
    private @Nullable Node started;

    RunningLeaf(Consumer<String> listener) {
      this.listener = listener;
    }

    @Override
    public void onTransition(Node node, Status from, Status to) {
      if (to == Status.RUNNING && node instanceof Leaf) {
        started = node;
      }
    }

    @Override
    public void onTickEnd(Status status) {
      if (started != null && status == Status.RUNNING) {
        listener.accept(started.config().path());
      }
      started = null;
    }
  }
}
