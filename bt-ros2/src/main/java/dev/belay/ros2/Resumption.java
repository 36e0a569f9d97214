package dev.belay.ros2;

import dev.belay.core.Memory;
import dev.belay.core.NodeConfig;
import dev.belay.core.PortException;
import dev.belay.msg.ActionType;
import dev.belay.msg.Message;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.action.GoalResult;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Carries an action node's goal across a pause or a restart, and decides how it goes on. For the
 * ticking thread.
 */
final class Resumption<G, F, R> {
  /** What the node does next. */
  sealed interface Step<R> {
    record Wait<R>() implements Step<R> {}

    record Send<R>() implements Step<R> {}

    record Succeed<R>() implements Step<R> {}

    record End<R>(GoalResult<R> result) implements Step<R> {}
  }

  private final NodeConfig config;
  private final TypeChoice<G, F, R> types;
  private @Nullable Interruption<F, R> interruption;
  private @Nullable Message rest;

  Resumption(NodeConfig config, TypeChoice<G, F, R> types) {
    this.config = config;
    this.types = types;
  }

  /** The node starts afresh. */
  void clear() {
    interruption = null;
    rest = null;
  }

  /** Records the state of the run, before the cancel changes it. */
  void pause(ActionRun<F, R> run, Optional<GoalResult<R>> failure) {
    if (run.current().isPresent()) {
      Optional<GoalResult<R>> earlier = run.poll().or(() -> failure);
      interruption =
          new Interruption.Paused<>(run.current().orElseThrow(), earlier, run.isOutdated());
    }
  }

  boolean isInterrupted() {
    return interruption != null;
  }

  /** The goal to send: what is left of the whole, if a part of it is done. */
  Message restOf(Message whole) {
    return rest != null ? rest : whole;
  }

  Step<R> next(BiFunction<G, Optional<F>, Remainder<G>> rule) {
    Interruption<F, R> cut = interruption;
    if (cut != null && cut.isPending()) {
      return new Step.Wait<>();
    }
    interruption = null;
    if (cut != null && cut.ending().isPresent()) {
      return new Step.End<>(cut.ending().get());
    }
    if (cut == null || cut.neverStarted()) {
      return new Step.Send<>();
    }
    Remainder<G> left;
    try {
      left = remainderOf(cut, rule);
      rest =
          left instanceof Remainder.Part<G> part ? types.of(cut.goal()).encode(part.goal()) : null;
    } catch (IllegalArgumentException | PortException e) {
      return new Step.End<>(ActionErrors.invalidGoal(e));
    }
    if (left instanceof Remainder.Unknown) {
      return new Step.End<>(
          new GoalResult.Failed<>(
              FailureReason.INTERRUPTED,
              "its goal was interrupted, and sending it again could repeat a part of it; if that is safe, give resumable=\"true\""));
    }
    return left instanceof Remainder.Nothing ? new Step.Succeed<>() : new Step.Send<>();
  }

  private Remainder<G> remainderOf(
      Interruption<F, R> cut, BiFunction<G, Optional<F>, Remainder<G>> rule) {
    Optional<Boolean> resumable = config.readOptional(ActionPorts.RESUMABLE);
    if (resumable.equals(Optional.of(false))) {
      return new Remainder.Unknown<>();
    }
    ActionType<G, F, R> type = types.of(cut.goal()).type();
    Remainder<G> left =
        rule.apply(
            type.goal().fromMessage(cut.goal()),
            cut.finalFeedback().map(type.feedback()::fromMessage));
    return left instanceof Remainder.Unknown ? Remainder.againIf(resumable.isPresent()) : left;
  }

  /**
   * Saves or restores.
   *
   * @param underWay the goal of a run that is not paused. Even if it has not been sent, that may
   *     happen before the next save.
   */
  void remember(Memory memory, @Nullable Message underWay) {
    Message goal = underWay;
    Message feedback = null;
    if (interruption != null && !interruption.neverStarted()) {
      goal = interruption.goal();
      feedback = interruption.finalFeedback().orElse(null);
    }
    goal = memory.keep("goal", goal, Message.class);
    feedback = memory.keep("feedback", feedback, Message.class);
    rest = memory.keep("rest", rest, Message.class);
    if (goal != null && underWay == null && interruption == null) {
      interruption = new Interruption.Restored<>(goal, Optional.ofNullable(feedback));
    }
  }
}
