package dev.belay.it.simulation;

import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.action.GoalEvent;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.GoalObserver;
import dev.belay.ros2.action.GoalResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * When one tree's goals were lost to the lease, and when the tree chose to move again. Events of
 * one instant have no order here, so they excuse either choice.
 */
final class Lapses implements GoalObserver {
  private record Moment(NodeRun run, long nanos) {
    long timeToNodesEnd() {
      return run.endedAt == null ? Long.MAX_VALUE : run.endedAt.toNanos() - nanos;
    }
  }

  private final Referee referee;
  private final List<Moment> lapses = new ArrayList<>();
  private final List<Moment> moves = new ArrayList<>();

  Lapses(Referee referee) {
    this.referee = referee;
  }

  @Override
  public void onGoalEvent(GoalHandle<?, ?> goal, GoalEvent event) {
    if (event instanceof GoalEvent.Submitted) {
      referee
          .runOf(goal)
          .filter(run -> !run.branch.isInACleanup())
          .ifPresent(run -> moves.add(new Moment(run, event.nanos())));
    } else if (isLapse(event)) {
      referee.runOf(goal).ifPresent(run -> lapses.add(new Moment(run, event.nanos())));
    }
  }

  private static boolean isLapse(GoalEvent event) {
    return event instanceof GoalEvent.Finished finished
        && finished.result() instanceof GoalResult.Failed<?> failed
        && failed.reason() == FailureReason.SUPERVISION_LOST;
  }

  /** Whether a running node lost its goal in this time, and the tree made no other since. */
  boolean surelyBars(Duration from, Duration to) {
    return lapses.stream()
        .filter(lapse -> lapse.timeToNodesEnd() > 0)
        .filter(lapse -> from.toNanos() < lapse.nanos && lapse.nanos < to.toNanos())
        .anyMatch(lapse -> movesIn(lapse.nanos, to.toNanos()).findAny().isEmpty());
  }

  /** Whether a node may have lost its goal by then, with no other on the wire since. */
  boolean mayBar(Duration time) {
    return lapses.stream()
        .filter(lapse -> lapse.timeToNodesEnd() >= 0 && lapse.nanos <= time.toNanos())
        .anyMatch(
            lapse ->
                movesIn(lapse.nanos + 1, time.toNanos() - 1)
                    .allMatch(move -> move.run.firstSentAt == null));
  }

  private Stream<Moment> movesIn(long first, long last) {
    return moves.stream().filter(move -> first <= move.nanos && move.nanos <= last);
  }
}
