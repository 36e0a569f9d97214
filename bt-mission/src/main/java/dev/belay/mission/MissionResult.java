package dev.belay.mission;

import dev.belay.core.Status;
import dev.belay.core.TickException;
import dev.belay.ros2.action.GoalHandle;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * How a mission ended.
 *
 * @param status the tree's result: IDLE if it was halted, and FAILURE if a node threw
 * @param error what a node threw, usually in a {@link TickException}
 * @param goalsInDoubt its goals whose end is not proved, which may still be moving the robot
 */
public record MissionResult(
    Status status, Optional<Throwable> error, List<GoalHandle<?, ?>> goalsInDoubt) {
  public MissionResult {
    goalsInDoubt = List.copyOf(goalsInDoubt);
  }

  /** Whether the tree succeeded, and all its goals are proved to have ended. */
  public boolean succeeded() {
    return status == Status.SUCCESS && goalsInDoubt.isEmpty();
  }

  /** One sentence for a user. */
  @Override
  public String toString() {
    return describe("the tree was halted");
  }

  String describe(String halted) {
    String ending =
        error
            .map(e -> e instanceof TickException ? String.valueOf(e.getMessage()) : e.toString())
            .orElse(status == Status.IDLE ? halted : "the tree ended with " + status);
    return goalsInDoubt.isEmpty()
        ? ending
        : goalsInDoubt.stream()
            .map(GoalHandle::describeDoubt)
            .collect(Collectors.joining("; ", ending + ", but ", ""));
  }
}
