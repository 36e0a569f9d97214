package dev.belay.mission;

import dev.belay.core.Cleanup;
import dev.belay.core.TickException;
import dev.belay.core.Tree;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.GoalEvent;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.GoalObserver;
import dev.belay.ros2.action.GoalResult;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Finds out whether a mission has left the robot in a state that Belay does not know. */
final class Aftermath implements GoalObserver {
  private final RosContext ros;
  private final Tree tree;

  /** The tree's stop goals that have not succeeded. Used only by the thread that reports goals. */
  private final Set<GoalHandle<?, ?>> stopGoals = new LinkedHashSet<>();

  private Aftermath(RosContext ros, Tree tree) {
    this.ros = ros;
    this.tree = tree;
  }

  /** Call it before the tree's first tick, and {@link #close} after its last. */
  static Aftermath watch(RosContext ros, Tree tree) {
    var aftermath = new Aftermath(ros, tree);
    ros.addGoalObserver(aftermath);
    return aftermath;
  }

  @Override
  public void onGoalEvent(GoalHandle<?, ?> goal, GoalEvent event) {
    if (event instanceof GoalEvent.Finished finished
        && finished.result() instanceof GoalResult.Succeeded) {
      stopGoals.remove(goal);
    } else if (event instanceof GoalEvent.Submitted
        && goal.options().stopGoal()
        && Mission.isOf(tree, goal)) {
      stopGoals.add(goal);
    }
  }

  /**
   * Completes soon with a description of what did not finish. Goals in doubt are left out, since a
   * later proof can still clear them.
   */
  CompletableFuture<Optional<String>> trouble(MissionResult result) {
    Optional<String> known =
        result.unfinishedCleanups().stream()
            .findFirst()
            .map(Cleanup::toString)
            // A node that throws is halted as usual, but one that does not return is not.
            .or(
                () ->
                    result
                        .error()
                        .filter(error -> !(error instanceof TickException))
                        .map(MissionResult::messageOf));
    // Runs after the goal events that are already queued.
    return CompletableFuture.supplyAsync(() -> List.copyOf(stopGoals), ros.scheduler()::dispatch)
        .thenCompose(
            goals ->
                known.isPresent() ? CompletableFuture.completedFuture(known) : firstFailure(goals));
  }

  private static CompletableFuture<Optional<String>> firstFailure(List<GoalHandle<?, ?>> goals) {
    CompletableFuture<Optional<String>> first = CompletableFuture.completedFuture(Optional.empty());
    for (GoalHandle<?, ?> goal : goals) {
      // A goal may have ended before its result arrives.
      CompletableFuture<Boolean> succeeded =
          goal.isLive()
              ? CompletableFuture.completedFuture(false)
              : goal.result().thenApply(GoalResult.Succeeded.class::isInstance);
      first =
          first.thenCombine(
              succeeded,
              (earlier, done) ->
                  earlier.isPresent() || done
                      ? earlier
                      : Optional.of("stop " + goal + " did not finish"));
    }
    return first;
  }

  void close() {
    ros.scheduler().dispatch(() -> ros.removeGoalObserver(this));
  }
}
