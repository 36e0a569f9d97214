package dev.belay.cli.progress;

import dev.belay.ros2.time.Scheduler;
import dev.belay.sim.robot.RobotListener;
import dev.belay.sim.robot.RobotState;
import dev.belay.sim.robot.SeenGoal;
import dev.belay.sim.robot.SimulatedRobot;
import java.util.Locale;
import java.util.stream.Collectors;

/** Tells what the simulated robot is doing. */
public final class RobotReport implements RobotListener {
  private static final long PERIOD_NANOS = 1_000_000_000;

  private final Progress progress;

  public RobotReport(Progress progress) {
    this.progress = progress;
  }

  /** Shows the robot's state each second while it has a goal, until the scheduler closes. */
  public void showState(SimulatedRobot robot, Scheduler scheduler) {
    scheduler.at(
        scheduler.nanos() + PERIOD_NANOS,
        () -> {
          if (!robot.liveGoals().isEmpty()) {
            scheduler.dispatch(() -> progress.say(describe(robot.state())));
          }
          showState(robot, scheduler);
        });
  }

  static String describe(RobotState state) {
    return String.format(
        Locale.ROOT,
        "robot: at (%.2f, %.2f), %.2f m/s, arm [%s], battery %.0f%%%s",
        state.pose().x(),
        state.pose().y(),
        state.speed(),
        state.joints().values().stream()
            .map(angle -> String.format(Locale.ROOT, "%.2f", angle))
            .collect(Collectors.joining(" ")),
        100 * state.battery(),
        state.docked() ? ", docked" : "");
  }

  @Override
  public void onGoal(SeenGoal goal) {
    progress.say(goal.action() + ": accepted " + goal.id());
  }

  @Override
  public void onCancel(SeenGoal goal) {
    progress.say(goal.action() + ": cancelling " + goal.id());
  }

  @Override
  public void onEnd(SeenGoal goal) {
    String reason = goal.reason().isEmpty() ? "" : " (" + goal.reason() + ")";
    progress.say(goal.action() + ": " + goal.state() + " " + goal.id() + reason);
  }

  @Override
  public void onInnerGoal(SeenGoal goal) {
    progress.say(goal.action() + ", for another server: " + goal.state() + " " + goal.id());
  }

  @Override
  public void onRejected(String action, String reason) {
    progress.say(action + ": rejected a goal (" + reason + ")");
  }

  @Override
  public void onServiceCall(String service) {
    progress.say(service + ": called");
  }
}
