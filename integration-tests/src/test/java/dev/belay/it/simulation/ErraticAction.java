package dev.belay.it.simulation;

import dev.belay.core.NodeConfig;
import dev.belay.core.Status;
import dev.belay.interfaces.example_interfaces.Fibonacci;
import dev.belay.interfaces.example_interfaces.Fibonacci.Feedback;
import dev.belay.interfaces.example_interfaces.Fibonacci.Goal;
import dev.belay.interfaces.example_interfaces.Fibonacci.Result;
import dev.belay.ros2.RosActionNode;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.GoalResult;
import java.util.SplittableRandom;

/**
 * An action node whose hooks update the goal, end the node, send stop goals and throw, at random.
 */
final class ErraticAction extends RosActionNode<Goal, Feedback, Result> {
  private final SplittableRandom random;
  private final Referee referee;
  private final double throwChance;
  private final double updateChance;
  private final Branch branch;
  private NodeRun run;
  private boolean sawAGoalStopping;

  /** Whether the node has not ended since its latest run began. A pause ends only the run. */
  private boolean running;

  ErraticAction(NodeConfig config, SplittableRandom random, Referee referee, Branch branch) {
    super(config, Fibonacci.TYPE, "");
    this.random = random;
    this.referee = referee;
    this.branch = branch;
    throwChance = random.nextInt(8) == 0 ? 0.1 : 0;
    updateChance = random.nextInt(4) == 0 ? 0.1 : 0;
  }

  NodeRun run() {
    return run;
  }

  void ended() {
    running = false;
  }

  /** Whether its goal is held back, although no goal was stopping. */
  boolean isHeldWithNothingStopping() {
    return lastGoal().isEmpty() && !sawAGoalStopping;
  }

  private void hook(String name) {
    referee.check(running, name + " ran after its node had ended");
    if (random.nextDouble() < throwChance) {
      throw new IllegalStateException("thrown in " + name);
    }
  }

  private Goal goalOf(NodeRun owner) {
    return Goal.builder().order(referee.number(owner)).build();
  }

  @Override
  protected Goal goal() {
    run = new NodeRun(branch, config().ports(), status() == Status.RUNNING ? run : null);
    running = true;
    hook("goal");
    referee.started(this);
    // Just before its own turn to send, since a later node's goal can bring the end of one.
    afterTick(() -> sawAGoalStopping = ros().liveGoals().stream().anyMatch(GoalHandle::isStopping));
    return goalOf(run);
  }

  @Override
  protected void onWaiting() {
    hook("onWaiting");
    if (random.nextDouble() < updateChance) {
      updateGoal(goalOf(run));
    }
  }

  @Override
  protected Status onFeedback(Feedback feedback) {
    hook("onFeedback");
    return random.nextInt(30) == 0 ? Status.SUCCESS : Status.RUNNING;
  }

  @Override
  protected Status onResult(Result result) {
    referee.succeeded(lastGoal().orElseThrow().id());
    hook("onResult");
    return Status.SUCCESS;
  }

  @Override
  protected Status onFailure(GoalResult.Failed<Result> failure) {
    referee.tally(failure.reason());
    hook("onFailure");
    return Status.FAILURE;
  }

  @Override
  protected void onStop() {
    hook("onStop");
    if (random.nextInt(10) == 0) {
      sendStopGoal(Goal.builder().order(Referee.STOP_GOAL).build());
    }
  }
}
