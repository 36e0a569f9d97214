package dev.belay.mission;

import dev.belay.core.Leaf;
import dev.belay.core.Node;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.core.TreeDocument;
import dev.belay.core.TreeObserver;
import dev.belay.core.TreeOptions;
import dev.belay.interfaces.btcpp_ros2_interfaces.ExecuteTree;
import dev.belay.interfaces.btcpp_ros2_interfaces.ExecuteTree.Feedback;
import dev.belay.interfaces.btcpp_ros2_interfaces.ExecuteTree.Goal;
import dev.belay.interfaces.btcpp_ros2_interfaces.ExecuteTree.Result;
import dev.belay.interfaces.btcpp_ros2_interfaces.NodeStatus;
import dev.belay.ros2.action.ActionHandler;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.action.ServerGoal;
import dev.belay.ros2.internal.ActionProtocol;
import dev.belay.ros2.internal.Daemons;
import dev.belay.ros2.time.Scheduler;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Serves BehaviorTree.ROS2's {@code ExecuteTree} action: one mission at a time, each a fresh tree.
 */
public final class TreeServer implements ActionHandler<Goal, Feedback, Result> {
  /** The blackboard key that holds a goal's payload. */
  public static final String PAYLOAD = "payload";

  private static final int LONGEST_QUOTE = 100;
  private static final long DOUBT_REPEAT_NANOS = 250_000_000;

  /**
   * How a mission ended: a terminal state, with the result's fields. A value replaces the message.
   */
  private record Ending(GoalState state, Status status, String message, Optional<String> value) {
    Ending(GoalState state, Status status, String message) {
      this(state, status, message, Optional.empty());
    }
  }

  private final BelayNode node;
  private final TreeDocument trees;
  private final Supplier<TreeOptions.Builder> options;
  private final Consumer<String> progress;
  private final AtomicBoolean busy = new AtomicBoolean();

  private TreeServer(
      BelayNode node,
      TreeDocument trees,
      Supplier<TreeOptions.Builder> options,
      Consumer<String> progress) {
    this.node = node;
    this.trees = trees;
    this.options = options;
    this.progress = progress;
  }

  /**
   * Takes goals until the node closes.
   *
   * @param options gives each mission's, starting from {@link BelayNode#treeOptions}
   * @param progress hears a line as each mission starts, ends or is rejected
   */
  public static void serve(
      BelayNode node,
      String action,
      TreeDocument trees,
      Supplier<TreeOptions.Builder> options,
      Consumer<String> progress) {
    node.offerPause();
    node.ros()
        .actionServer(ExecuteTree.TYPE, action, new TreeServer(node, trees, options, progress));
    // This closes before the action server, so the halted mission's client still gets its result.
    node.ros().<AutoCloseable>own(node::endMissions);
  }

  @Override
  public void start(ServerGoal<Goal, Feedback, Result> goal) {
    // Loading takes too long for the transport's thread.
    Daemons.start(
        "serve",
        () -> {
          try {
            begin(goal);
          } catch (RuntimeException | Error e) {
            busy.set(false);
            end(goal, failed(Objects.requireNonNullElse(e.getMessage(), e.toString())));
          }
        });
  }

  private void begin(ServerGoal<Goal, Feedback, Result> goal) {
    String id = goal.goal().targetTree();
    if (!trees.treeIds().contains(id)) {
      throw new IllegalArgumentException(
          "there is no tree " + quote(id) + "; there are " + String.join(", ", trees.treeIds()));
    }
    progress.accept("mission " + id + " starts");
    Tree tree =
        trees.instantiate(
            id,
            options
                .get()
                .setLiteral(PAYLOAD, goal.goal().payload())
                .observer(new RunningLeaf(path -> goal.publishFeedback(new Feedback(path))))
                .build());
    if (goal.state() == GoalState.CANCELING) {
      tree.halt();
    }
    Mission mission = node.start(tree);
    // A halt waits for its goals, whose answers come on the thread that brought the cancel.
    goal.cancelRequest().thenRun(() -> Daemons.start("cancel", mission::halt));
    var unused =
        mission
            .result()
            .whenComplete(
                (result, error) -> {
                  // First, since the client may answer the result with its next goal at once.
                  busy.set(false);
                  if (result == null) {
                    end(goal, failed(String.valueOf(error)));
                    return;
                  }
                  if (!result.goalsInDoubt().isEmpty()) {
                    progress.accept("mission stays open: " + endingOf(result, goal).message());
                  }
                  endWhenProved(goal, result);
                });
  }

  /**
   * Any end of the goal would tell its client, and that one's guardian, that the robot is at rest.
   */
  private void endWhenProved(ServerGoal<Goal, Feedback, Result> goal, MissionResult result) {
    var now =
        result.withGoalsInDoubt(result.goalsInDoubt().stream().filter(GoalHandle::isLive).toList());
    Ending ending = endingOf(now, goal);
    if (now.goalsInDoubt().stream().noneMatch(GoalHandle::isStopping)) {
      end(goal, ending);
      return;
    }
    goal.publishFeedback(new Feedback(ActionProtocol.MISSION_IN_DOUBT + ending.message()));
    Scheduler scheduler = node.ros().scheduler();
    scheduler.at(
        scheduler.nanos() + DOUBT_REPEAT_NANOS,
        () -> scheduler.dispatch(() -> endWhenProved(goal, now)));
  }

  private static Ending endingOf(MissionResult result, ServerGoal<?, ?, ?> goal) {
    boolean cancelled = goal.state() == GoalState.CANCELING;
    String message =
        result.describe("the tree was halted by " + (cancelled ? "a cancel" : "its server"));

    if (!result.goalsInDoubt().isEmpty()) {
      return failed(message);
    }
    if (result.status() == Status.IDLE) {
      return new Ending(
          cancelled ? GoalState.CANCELED : GoalState.ABORTED, Status.RUNNING, message);
    }
    if (!result.succeeded()) {
      return new Ending(GoalState.ABORTED, result.status(), message);
    }
    try {
      return new Ending(GoalState.SUCCEEDED, Status.SUCCESS, message, result.valueAsText());
    } catch (IllegalStateException e) {
      // The work is done, so the client must not be led to order it again.
      return new Ending(GoalState.SUCCEEDED, Status.SUCCESS, message + ", but " + e.getMessage());
    }
  }

  @Override
  public CompletionStage<Boolean> accept(Goal goal) {
    boolean free = busy.compareAndSet(false, true);
    if (!free) {
      progress.accept("rejected " + quote(goal.targetTree()) + ": another mission is running");
    }
    return CompletableFuture.completedStage(free);
  }

  private static Ending failed(String message) {
    return new Ending(GoalState.ABORTED, Status.FAILURE, message);
  }

  private void end(ServerGoal<Goal, Feedback, Result> goal, Ending ending) {
    progress.accept("mission " + ending.state() + ": " + ending.message());
    // A ROS string cannot hold a NUL.
    String text = ending.value().orElse(ending.message()).replace("\0", "\\u0000");
    Result result = new Result(new NodeStatus(code(ending.status())), text);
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
