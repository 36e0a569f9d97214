package dev.belay.mission;

import dev.belay.core.Leaf;
import dev.belay.core.Node;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.core.TreeObserver;
import dev.belay.interfaces.btcpp_ros2_interfaces.ExecuteTree.Feedback;
import dev.belay.interfaces.btcpp_ros2_interfaces.ExecuteTree.Goal;
import dev.belay.interfaces.btcpp_ros2_interfaces.ExecuteTree.Result;
import dev.belay.interfaces.btcpp_ros2_interfaces.NodeStatus;
import dev.belay.mission.operator.MissionStatus.State;
import dev.belay.mission.status.Roster;
import dev.belay.mission.status.Texts;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.action.ServerGoal;
import dev.belay.ros2.action.Stage;
import dev.belay.ros2.internal.ActionProtocol;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One {@code ExecuteTree} goal, and all that its client is told. Thread-safe. */
final class ServedMission {
  private static final String WAITING = "belay: waiting: ";

  /** A client may miss feedback, especially if it is sent right after the goal is accepted. */
  private static final long REPEAT_NANOS = 1_000_000_000;

  private final ServerGoal<Goal, Feedback, Result> goal;
  private final Roster.Entry entry;
  private final Consumer<String> progress;

  // Guarded by this.
  private @Nullable Mission mission;
  private @Nullable String haltedBy;
  private String lastTold = "";
  private long toldAt;

  ServedMission(ServerGoal<Goal, Feedback, Result> goal, Roster roster, Consumer<String> progress) {
    this.goal = goal;
    this.entry = roster.add(goal.id().toString(), goal.goal().targetTree());
    this.progress = progress;
  }

  Goal request() {
    return goal.goal();
  }

  String name() {
    return entry.name();
  }

  boolean isCancelled() {
    return goal.state() == GoalState.CANCELING;
  }

  synchronized void tellToWait(String why, long now) {
    boolean isNews = !why.equals(lastTold);
    if (lastTold.isEmpty()) {
      progress.accept("mission " + name() + " waits: " + why);
    }
    if (isNews) {
      entry.show(State.WAITING, why);
    }
    if (isNews || now - toldAt >= REPEAT_NANOS) {
      lastTold = why;
      toldAt = now;
      tell(WAITING + why);
    }
  }

  private void tell(String news) {
    goal.publishFeedback(new Feedback(Texts.withoutNul(news)));
  }

  synchronized Mission start(BelayNode node, Tree tree) {
    progress.accept("mission " + request().targetTree() + " starts");
    tree.addObserver(new RunningLeaf(this::tell));
    Mission started = node.start(tree, entry);
    mission = started;
    goal.cancelRequest().thenRun(() -> halt("a cancel"));
    return started;
  }

  /** Returns at once, since a halt waits for answers that may come on the caller's thread. */
  synchronized void halt(String who) {
    if (mission != null && haltedBy == null) {
      haltedBy = who;
      mission.haltSoon();
    }
  }

  /**
   * Ends the goal, unless a goal of the mission is in doubt. Any end would tell the client and its
   * guardian that the robot is at rest.
   *
   * @return whether it has ended
   */
  synchronized boolean endIfProved(MissionResult result) {
    List<GoalHandle<?, ?>> live =
        result.goalsInDoubt().stream().filter(GoalHandle::isLive).toList();
    List<GoalHandle<?, ?>> released =
        live.stream().filter(one -> one.stage() == Stage.RELEASED).toList();
    MissionResult now =
        result.withGoalsInDoubt(live.stream().filter(one -> !released.contains(one)).toList());
    String message =
        now.describe(
                "the tree was halted by "
                    + Objects.requireNonNullElse(
                        haltedBy, isCancelled() ? "a cancel" : "its server"))
            + released.stream()
                .map(one -> "; " + one + " was released with no proof of its end")
                .collect(Collectors.joining());
    if (now.goalsInDoubt().stream().anyMatch(GoalHandle::isStopping)) {
      if (!message.equals(lastTold)) {
        lastTold = message;
        progress.accept("mission stays open: " + message);
        entry.show(State.IN_DOUBT, message);
      }
      tell(ActionProtocol.MISSION_IN_DOUBT + message);
      return false;
    }
    if (!now.goalsInDoubt().isEmpty()) {
      fail(message);
    } else if (now.status() == Status.IDLE) {
      end(isCancelled() ? State.CANCELED : State.ABORTED, Status.RUNNING, message, message);
    } else if (now.succeeded()) {
      succeed(now, message);
    } else {
      end(State.ABORTED, now.status(), message, message);
    }
    return true;
  }

  private void succeed(MissionResult result, String message) {
    try {
      end(State.SUCCEEDED, Status.SUCCESS, message, result.valueAsText().orElse(message));
    } catch (IllegalStateException e) {
      // The work is done, so the client must not be led to order it again.
      String why = message + ", but " + e.getMessage();
      end(State.SUCCEEDED, Status.SUCCESS, why, why);
    }
  }

  void fail(String message) {
    end(State.ABORTED, Status.FAILURE, message, message);
  }

  /** Ends a mission that has not started. */
  void drop(String why) {
    String message = "the mission did not start: " + (isCancelled() ? "it was cancelled" : why);
    end(isCancelled() ? State.CANCELED : State.ABORTED, Status.IDLE, message, message);
  }

  private synchronized void end(State state, Status status, String message, String returned) {
    // Another mission may be running when one ends that has not started.
    progress.accept("mission " + (mission == null ? name() + " " : "") + state + ": " + message);
    entry.show(state, message);
    Result result = new Result(new NodeStatus(code(status)), Texts.withoutNul(returned));
    switch (state) {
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
