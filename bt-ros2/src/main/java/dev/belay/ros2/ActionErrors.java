package dev.belay.ros2;

import dev.belay.core.NodeConfig;
import dev.belay.core.Status;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.action.GoalResult;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Why an action node's latest run failed, kept in step with its error ports. */
final class ActionErrors<R> {
  private static final Logger LOG = LoggerFactory.getLogger(ActionErrors.class);

  private final NodeConfig config;
  private final ErrorPorts ports;
  private GoalResult.@Nullable Failed<R> last;

  ActionErrors(NodeConfig config) {
    this.config = config;
    this.ports = new ErrorPorts(config);
  }

  /** The failure for what building a goal threw. */
  static <R> GoalResult.Failed<R> invalidGoal(RuntimeException cause) {
    return new GoalResult.Failed<>(FailureReason.INVALID_GOAL, ErrorPorts.wordsOf(cause));
  }

  Optional<GoalResult.Failed<R>> last() {
    return Optional.ofNullable(last);
  }

  /** The ports keep their values until the new run ends. */
  void beginRun() {
    last = null;
  }

  void fail(FailureReason reason, String message) {
    last = new GoalResult.Failed<>(reason, message);
    ports.write(reason.name(), message);
  }

  /**
   * Takes the status that a hook returned to end the run. Clears the ports after a success, and
   * gives a reason to a failure that has none yet. A failure is logged even if the hook returned
   * SUCCESS.
   */
  Status settle(String hook, Status verdict, String otherwise) {
    if (!verdict.isCompleted()) {
      throw new IllegalStateException(hook + " must return SUCCESS or FAILURE, not " + verdict);
    }
    if (verdict == Status.FAILURE && last == null) {
      fail(FailureReason.ABORTED, otherwise);
    }
    if (last != null) {
      LOG.warn("{} failed with {}: {}", config, last.reason(), last.message());
    }
    if (verdict == Status.SUCCESS) {
      last = null;
      ports.clear();
    }
    return verdict;
  }
}
