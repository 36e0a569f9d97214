package dev.belay.sim.kit;

import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.action.ServerGoal;
import dev.belay.ros2.time.Scheduler;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A goal that a {@link ScriptedServer} accepted. Times are on the server's scheduler. */
public final class ScriptedGoal<G, F, R> {
  private final ServerGoal<G, F, R> goal;
  private final Scheduler scheduler;
  private final Duration startedAt;
  private final CompletableFuture<GoalState> end = new CompletableFuture<>();
  private volatile @Nullable Duration cancelledAt;
  private volatile @Nullable Duration endedAt;

  ScriptedGoal(ServerGoal<G, F, R> goal, Scheduler scheduler) {
    this.goal = goal;
    this.scheduler = scheduler;
    this.startedAt = Duration.ofNanos(scheduler.nanos());
  }

  /** The id that the client gave it. */
  public GoalId id() {
    return goal.id();
  }

  /** What the client asked for. */
  public G goal() {
    return goal.goal();
  }

  /** Its state, which stays as it was if its server died. */
  public GoalState state() {
    return goal.state();
  }

  /** Whether it would be moving a robot: it has not ended, and its server lives. */
  public boolean isRunning() {
    return endedAt == null;
  }

  /** When it was accepted. */
  public Duration startedAt() {
    return startedAt;
  }

  /** When the server agreed to cancel it. */
  public Optional<Duration> cancelledAt() {
    return Optional.ofNullable(cancelledAt);
  }

  /** When it ended or its server died. */
  public Optional<Duration> endedAt() {
    return Optional.ofNullable(endedAt);
  }

  /** Completes with its last state when it stops running. */
  public CompletableFuture<GoalState> end() {
    return end.copy();
  }

  /** Publishes feedback. */
  public void publishFeedback(F feedback) {
    if (isRunning()) {
      goal.publishFeedback(feedback);
    }
  }

  /** Ends it as succeeded. */
  public void succeed(R result) {
    finish(() -> goal.succeed(result));
  }

  /** Ends it as aborted. */
  public void abort(R result) {
    finish(() -> goal.abort(result));
  }

  /** Ends it as cancelled. */
  public void canceled(R result) {
    finish(() -> goal.canceled(result));
  }

  void die() {
    finish(() -> {});
  }

  private void finish(Runnable tellClients) {
    synchronized (this) {
      if (endedAt != null) {
        return;
      }
      endedAt = Duration.ofNanos(scheduler.nanos());
    }
    tellClients.run();
    end.complete(goal.state());
  }

  void noteCancel() {
    if (isRunning()) {
      cancelledAt = Duration.ofNanos(scheduler.nanos());
    }
  }

  @Override
  public String toString() {
    return "goal " + id().toString().substring(0, 8) + " (" + state() + ")";
  }
}
