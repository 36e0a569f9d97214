package dev.belay.cli.ctl;

import dev.belay.cli.process.BadInput;
import dev.belay.cli.process.ExitStatus;
import dev.belay.cli.process.Session;
import dev.belay.cli.process.Terminal;
import dev.belay.cli.progress.Progress;
import dev.belay.interfaces.btcpp_ros2_interfaces.ExecuteTree.Feedback;
import dev.belay.interfaces.btcpp_ros2_interfaces.ExecuteTree.Goal;
import dev.belay.interfaces.btcpp_ros2_interfaces.ExecuteTree.Result;
import dev.belay.mission.operator.BelayStatus;
import dev.belay.mission.operator.MissionStatus;
import dev.belay.mission.operator.NoAnswerException;
import dev.belay.mission.operator.RemoteBelay;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.ActionClient;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.GoalResult;
import dev.belay.ros2.internal.Daemons;
import dev.belay.ros2.transport.TransportException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * The mission of {@code belay ctl start}. It is a goal like any other, and does not outlive this
 * process.
 */
public final class StartedMission {
  private final Session session;
  private final Terminal terminal;
  private final RosContext ros;
  private final RemoteBelay belay;
  private final Consumer<String> progress;

  /** Completes when the end has been printed, or when it is no longer worth waiting for. */
  private final CompletableFuture<Boolean> over = new CompletableFuture<>();

  private volatile boolean signalled;

  /** Used only by the thread that delivers the status. */
  private String shown = "";

  public StartedMission(Session session, RosContext ros, RemoteBelay belay, boolean quiet) {
    this.session = session;
    this.terminal = session.terminal();
    this.ros = ros;
    this.belay = belay;
    this.progress = quiet ? line -> {} : new Progress(terminal::out, ros.scheduler())::say;
  }

  /** Runs it to its end, and returns the exit status. */
  public int run(String tree, String payload) {
    // First, so that its endpoints and the guardian's are matched meanwhile.
    ActionClient<Goal, Feedback, Result> client = belay.missions();
    List<String> trees = belay.trees();
    if (!trees.contains(tree)) {
      throw new BadInput(
          "there is no tree \"" + tree + "\"; there are " + String.join(", ", trees));
    }
    GoalHandle<Feedback, Result> goal =
        client.asyncSendGoal(
            new Goal(tree, payload), client.defaults().withSender(() -> "belay ctl"));
    session.atSignal(() -> cancel(goal));
    try {
      belay.follow(status -> show(status, goal));
      CompletableFuture<GoalResult<Result>> result = goal.result();
      // If the server disappears, the action client decides the goal's outcome.
      Vigil.until(result, belay, ros.scheduler(), terminal::err);
      GoalResult<Result> end = result.join();
      belay.follow(status -> {});
      return tell(end, goal);
    } finally {
      over.complete(true);
    }
  }

  private void show(BelayStatus status, GoalHandle<?, ?> goal) {
    for (MissionStatus mission : status.openMissions()) {
      boolean isNews =
          !Narrator.isAboutToStart(mission)
              && mission.state() != MissionStatus.State.IN_DOUBT
              && !mission.toString().equals(shown);
      if (mission.id().equals(goal.id().toString()) && isNews) {
        shown = mission.toString();
        progress.accept(shown);
      }
    }
  }

  /**
   * Does not use the goal's handle, which would put the goal in doubt after {@code stop_timeout}:
   * cleanups may take longer. If this cancel fails, the shutdown cancels the goal in the usual way.
   */
  private CompletableFuture<?> cancel(GoalHandle<?, ?> goal) {
    signalled = true;
    if (!goal.wasSent()) {
      return CompletableFuture.completedFuture(true);
    }
    progress.accept("cancelling the mission, and waiting for its end");
    Daemons.start(
        "cancel",
        () -> {
          try {
            if (goal.acceptance().join()) {
              belay.cancel(goal.id());
            }
            ros.scheduler().await(over, ros.scheduler().nanos() + ros.stopTimeout().toNanos());
          } catch (NoAnswerException | TransportException e) {
            if (!ros.isShuttingDown()) {
              terminal.err("belay: " + e.getMessage());
            }
          } finally {
            over.complete(true);
          }
        });
    return over;
  }

  private int tell(GoalResult<Result> end, GoalHandle<?, ?> goal) {
    if (end instanceof GoalResult.Failed<Result> failed) {
      // If the shutdown stopped waiting for the goal, it has already reported that.
      if (failed.result().isPresent() || !ros.isShuttingDown()) {
        terminal.err("belay: " + describe(failed));
      }
      if (goal.isInDoubt()
          && belay.presence() == RemoteBelay.Presence.HEARD
          && failed.reason() == FailureReason.ABORTED) {
        terminal.err(
            "belay: once the robot is at rest, give that goal's id to 'belay ctl release'");
      }
      return ExitStatus.FAILURE;
    }
    String value = ((GoalResult.Succeeded<Result>) end).result().returnMessage();
    if (signalled) {
      terminal.out(value);
    } else {
      session.endWith(value);
    }
    return ExitStatus.SUCCESS;
  }

  private String describe(GoalResult.Failed<Result> failed) {
    if (failed.reason() == FailureReason.REJECTED) {
      List<MissionStatus> others =
          belay.status().openMissions().stream()
              .filter(mission -> mission.state() != MissionStatus.State.IN_DOUBT)
              .toList();
      return belay.name()
          + " has rejected the mission"
          + (others.isEmpty()
              ? ""
              : others.size() == 1
                  ? ": it is busy with " + others.get(0).name()
                  : ": its queue is full");
    }
    return failed.reason()
        + ": "
        + failed.result().map(Result::returnMessage).orElse(failed.message());
  }
}
