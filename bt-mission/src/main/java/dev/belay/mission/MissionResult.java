package dev.belay.mission;

import dev.belay.core.Cleanup;
import dev.belay.core.Status;
import dev.belay.core.TickException;
import dev.belay.core.TreeFailure;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.text.ValueText;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How a mission ended.
 *
 * @param status the tree's result: IDLE if it was halted, and FAILURE if a node threw
 * @param error what a node threw, usually in a {@link TickException}
 * @param goalsInDoubt its goals whose end is not proved, which may still be moving the robot
 * @param value what the main blackboard held under {@link #KEY} at the end, whatever the result
 * @param failure the node that made the tree end with FAILURE, and why; empty if a node threw
 * @param unfinishedCleanups for each node, the last cleanup that failed, timed out or could not run
 */
public record MissionResult(
    Status status,
    Optional<Throwable> error,
    List<GoalHandle<?, ?>> goalsInDoubt,
    Optional<Object> value,
    Optional<TreeFailure> failure,
    List<Cleanup> unfinishedCleanups) {
  /** The key of the main blackboard under which a tree returns a value. */
  public static final String KEY = "result";

  public MissionResult {
    goalsInDoubt = List.copyOf(goalsInDoubt);
    unfinishedCleanups = List.copyOf(unfinishedCleanups);
  }

  /**
   * The value as callers outside the process get it: text as it is, and anything else as JSON.
   *
   * @throws IllegalStateException if it cannot be written, as beyond a million characters
   */
  public Optional<String> valueAsText() {
    try {
      return value.map(ValueText::of);
    } catch (RuntimeException e) {
      throw new IllegalStateException("the result cannot be returned: " + e.getMessage(), e);
    }
  }

  /**
   * Whether the tree succeeded, its cleanups finished, and all its goals are proved to have ended.
   */
  public boolean succeeded() {
    return status == Status.SUCCESS && goalsInDoubt.isEmpty() && unfinishedCleanups.isEmpty();
  }

  /** One sentence for a user. */
  @Override
  public String toString() {
    return describe("the tree was halted");
  }

  static String messageOf(Throwable error) {
    return Objects.requireNonNullElse(error.getMessage(), error.toString());
  }

  MissionResult withGoalsInDoubt(List<GoalHandle<?, ?>> goals) {
    return new MissionResult(status, error, goals, value, failure, unfinishedCleanups);
  }

  String describe(String halted) {
    String why = failure.map(culprit -> ": " + culprit).orElse("");
    String ending =
        error
            .map(e -> e instanceof TickException ? String.valueOf(e.getMessage()) : e.toString())
            .orElse(status == Status.IDLE ? halted : "the tree ended with " + status + why);
    String troubles =
        Stream.concat(
                goalsInDoubt.stream().map(GoalHandle::describeDoubt),
                unfinishedCleanups.stream().map(Cleanup::toString))
            .collect(Collectors.joining("; "));
    return troubles.isEmpty() ? ending : ending + ", but " + troubles;
  }
}
