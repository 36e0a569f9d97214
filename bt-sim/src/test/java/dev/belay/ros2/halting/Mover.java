package dev.belay.ros2.halting;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Output;
import dev.belay.core.Port;
import dev.belay.core.Status;
import dev.belay.interfaces.example_interfaces.Fibonacci;
import dev.belay.interfaces.example_interfaces.Fibonacci.Feedback;
import dev.belay.interfaces.example_interfaces.Fibonacci.Goal;
import dev.belay.interfaces.example_interfaces.Fibonacci.Result;
import dev.belay.ros2.RosActionNode;
import dev.belay.ros2.action.GoalResult;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/** An action node that uses every hook. A change of {@code order} updates its goal. */
public final class Mover extends RosActionNode<Goal, Feedback, Result> {
  static final Input<Integer> ORDER = Port.input("order", Integer.class, "").withDefault(1);
  static final Input<Integer> STOP_ORDER = Port.input("stop_order", Integer.class, "");
  static final Input<Integer> ENOUGH = Port.input("enough", Integer.class, "");
  static final Input<String> THROW_IN = Port.input("throw_in", String.class, "").withDefault("");
  static final Output<Integer> ANSWER = Port.output("answer", Integer.class, "");
  static final Output<Integer> HEARD = Port.output("heard", Integer.class, "");

  private final BiConsumer<Mover, String> hooks;
  private int order;

  private Mover(NodeConfig config, String action, BiConsumer<Mover, String> hooks) {
    super(config, Fibonacci.TYPE, action);
    this.hooks = hooks;
  }

  public static NodeType type(String id, String action, BiConsumer<Mover, String> hooks) {
    return type(id, config -> new Mover(config, action, hooks))
        .withPorts(ORDER, STOP_ORDER, ENOUGH, THROW_IN, ANSWER, HEARD);
  }

  public static Result result(int answer) {
    return Result.builder().sequence(List.of(answer)).build();
  }

  static Feedback feedback(int value) {
    return Feedback.builder().sequence(List.of(value)).build();
  }

  public static Goal goalOf(int order) {
    return Goal.builder().order(order).build();
  }

  private void enter(String hook) {
    hooks.accept(this, hook);
    if (read(THROW_IN).equals(hook)) {
      throw new IllegalStateException("thrown in " + hook);
    }
  }

  @Override
  protected Goal goal() {
    enter("goal");
    order = read(ORDER);
    return goalOf(order);
  }

  @Override
  protected void onWaiting() {
    enter("onWaiting");
    if (read(ORDER) != order) {
      order = read(ORDER);
      updateGoal(goalOf(order));
    }
  }

  @Override
  protected Status onFeedback(Feedback feedback) {
    enter("onFeedback");
    int value = feedback.sequence().get(0);
    write(HEARD, value);
    return readOptional(ENOUGH).equals(Optional.of(value)) ? Status.SUCCESS : Status.RUNNING;
  }

  @Override
  protected Status onResult(Result result) {
    enter("onResult");
    writeAnswer(result);
    return Status.SUCCESS;
  }

  @Override
  protected Status onFailure(GoalResult.Failed<Result> failure) {
    enter("onFailure");
    failure.result().ifPresent(this::writeAnswer);
    return Status.FAILURE;
  }

  private void writeAnswer(Result result) {
    write(ANSWER, result.sequence().isEmpty() ? 0 : result.sequence().get(0));
  }

  @Override
  protected void onStop() {
    enter("onStop");
    readOptional(STOP_ORDER).ifPresent(stop -> sendStopGoal(goalOf(stop)));
  }

  @Override
  protected void afterHalted() {
    enter("afterHalted");
  }
}
