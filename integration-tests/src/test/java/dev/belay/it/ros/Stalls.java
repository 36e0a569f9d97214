package dev.belay.it.ros;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.it.support.ChildProcess;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * Ends a NavigateToPose while the controller is stopped with a goal of bt_navigator's on its way to
 * it. The navigator then ends its own goal, and leaves that one to drive the base.
 */
final class Stalls {
  enum Over {
    REPLAN,
    FIRST_GOAL
  }

  enum Ending {
    HALT,
    KILL
  }

  private static final int TRIALS = Integer.getInteger("belay.stalls", 5);
  private static final Duration STALL = Duration.ofMillis(600);

  /** Most of the second between the default tree's plans. */
  private static final Duration UNTIL_NEXT_PLAN = Duration.ofMillis(700);

  /** For the navigator to send a new path on, which a stopped controller cannot show. */
  private static final Duration HANDOVER = Duration.ofMillis(100);

  /** The Wait lets Belay meet the controller before that is stopped. */
  private static final String TREE =
      Trees.sequence(
          "<Wait wait_duration='1'/>",
          Trees.cue("go"),
          Trees.race(Trees.drive("NavigateToPose", Trees.FAR), Trees.cue("halt")));

  private final Robot robot;
  private final Base base;
  private final Over over;
  private final Ending ending;
  private final Map<String, Integer> outerEnds = new TreeMap<>();
  private int lateGoals;

  Stalls(Robot robot, Over over, Ending ending) {
    this.robot = robot;
    this.base = robot.base();
    this.over = over;
    this.ending = ending;
  }

  /** Runs all the trials, reports a tally, and returns how the navigator's goals ended. */
  Map<String, Integer> run(Consumer<String> report) {
    List<String> failures = new ArrayList<>();
    int repeats = 0;
    for (int trial = 1; trial <= TRIALS; trial++) {
      robot.reset();
      Belay belay = robot.run(TREE);
      try {
        while (!reachesTheStall(belay)) {
          assertThat(++repeats).as("navigations that aborted too early").isLessThan(3 * TRIALS);
          robot.reset();
          belay = robot.run(TREE);
        }
        stall(belay);
      } catch (AssertionError e) {
        failures.add(
            "trial %d: %s\n%s\n".formatted(trial, e.getMessage(), belay.process().output()));
      }
      base.goals("navigate_to_pose").forEach(g -> outerEnds.merge(g.state(), 1, Integer::sum));
    }
    report.accept(
        "%s over %s: %d of %d ended at rest; a goal came late in %d; the navigator's ended %s"
                .formatted(ending, over, TRIALS - failures.size(), TRIALS, lateGoals, outerEnds)
            + "; "
            + repeats
            + " more aborted before the stall");
    assertThat(failures).isEmpty();
    assertThat(lateGoals).as("trials in which a goal reached the controller late").isPositive();
    return outerEnds;
  }

  /**
   * On a busy computer, the navigator can miss its stock timeout with no stall. That is no trial,
   * but the base has to be at rest all the same.
   */
  private boolean reachesTheStall(Belay belay) {
    belay.awaitWhileRunning("it is ready", () -> base.count("wait", "SUCCEEDED") > 0);
    if (over == Over.REPLAN) {
      base.command("cue go");
      belay.awaitWhileRunning("the base drives", () -> base.isMoving() || hasAborted());
      awaitPlanAfter(plans(), belay);
      Timed.pause(UNTIL_NEXT_PLAN);
    }
    if (hasAborted()) {
      judge(belay);
      return false;
    }
    return true;
  }

  private boolean hasAborted() {
    return base.count("navigate_to_pose", "ABORTED") > 0;
  }

  private void stall(Belay belay) {

    ChildProcess controller = robot.nav2().controller();
    CompletableFuture<Instant> guardianExit = new CompletableFuture<>();
    int goalsBefore;
    controller.signal("STOP");
    try {
      int plans = plans();
      base.command("cue go");
      awaitPlanAfter(plans, belay);
      Timed.pause(HANDOVER);
      if (ending == Ending.KILL) {
        guardianExit = belay.kill();
      } else {
        base.command("cue halt");
      }
      Timed.pause(STALL);
      goalsBefore = base.goals("follow_path").size();
    } finally {
      controller.signal("CONT");
    }

    try {
      if (ending == Ending.KILL) {
        base.assertAtRestSince(guardianExit.join(), "the guardian exited");
      } else {
        judge(belay);
      }
      assertThat(base.count("follow_path", "SUCCEEDED")).as("arrivals").isZero();
    } finally {
      lateGoals += base.goals("follow_path").size() > goalsBefore ? 1 : 0;
    }
  }

  private void judge(Belay belay) {
    Instant exit = belay.exitTime();
    belay
        .stopConfirmed()
        .ifPresentOrElse(
            confirmed -> base.assertAtRestSince(confirmed, "Belay confirmed the stop"),
            () -> base.assertAtRestSince(exit, "Belay exited"));
    if (hasAborted()) {
      // The node fails, unless the halt reaches it first.
      assertThat(belay.process().awaitExit()).as("the exit status").isIn(0, 1);
    } else {
      assertThat(belay.expectExit(0)).containsPattern("drive: .*stop confirmed");
    }
  }

  private int plans() {
    return base.count("compute_path_to_pose", "SUCCEEDED");
  }

  private void awaitPlanAfter(int plans, Belay belay) {
    belay.awaitWhileRunning("the navigator plans", () -> plans() > plans || hasAborted());
  }
}
