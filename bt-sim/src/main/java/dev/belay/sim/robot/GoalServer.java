package dev.belay.sim.robot;

import static java.util.Objects.requireNonNull;

import dev.belay.interfaces.control_msgs.FollowJointTrajectory;
import dev.belay.interfaces.nav2_msgs.FollowPath;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.ros2.action.ActionHandler;
import dev.belay.ros2.action.ActionServer;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.action.ServerGoal;
import dev.belay.ros2.time.Scheduler;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One of the robot's action servers: which goal it works on, and how it gives one up. */
final class GoalServer<G, F> implements ActionHandler<G, F, Message> {
  private static final Logger LOG = LoggerFactory.getLogger(GoalServer.class);
  private static final double FEEDBACK_SECONDS = 0.1;

  /** How a server preempts and cancels goals. */
  enum Manner {
    /** Nav2's, with one current and one pending goal. */
    NAV2,
    /** The same, and a cancelled goal ends only once the base has braked. */
    NAV2_DRIVING,
    /** ros2_control's: a new goal replaces the old one at once, and a cancel holds the position. */
    CONTROLLER
  }

  private static final long RETURN_NANOS = 2_000_000;
  private static final long SLOW_RETURN_NANOS = 500_000_000;
  private static final long SLOW_ACCEPTANCE_NANOS = 600_000_000;

  private final World world;
  private final Scheduler scheduler;
  private final Journal journal;
  private final String name;
  private final Manner manner;
  private final MessageLayout resultLayout;
  private final Function<G, Optional<String>> objection;
  private final Function<G, Job<F>> jobs;

  private @Nullable ServerGoal<G, F, Message> current;
  private @Nullable ServerGoal<G, F, Message> pending;
  private @Nullable Job<F> job;

  /**
   * The job of a preempted goal, whose inner goals run until the new job has sent its first one.
   */
  private @Nullable Job<F> preempted;

  /** A goal that came just after a result. It never starts, and only a new goal ends it. */
  private @Nullable ServerGoal<G, F, Message> parked;

  private final Map<GoalId, Errand> errands = new HashMap<>();
  private long lastResultAt = Long.MIN_VALUE;
  private boolean windingDown;
  private double sinceFeedback;

  GoalServer(
      World world,
      Scheduler scheduler,
      Journal journal,
      String name,
      Manner manner,
      MessageLayout resultLayout,
      Function<G, Optional<String>> objection,
      Function<G, Job<F>> jobs) {
    this.world = world;
    this.scheduler = scheduler;
    this.journal = journal;
    this.name = name;
    this.manner = manner;
    this.resultLayout = resultLayout;
    this.objection = objection;
    this.jobs = jobs;
  }

  /** Takes a goal from another of the robot's servers. */
  Errand errand(ActionServer<G, F, Message> server, G goal) {
    GoalId id = world.newGoalId(scheduler.nanos());
    Errand errand = new Errand(() -> server.cancel(id));
    errands.put(id, errand);
    CompletableFuture<Boolean> accepted = server.submit(id, goal).toCompletableFuture();
    if (!accepted.getNow(true)) {
      errands.remove(id);
      errand.ended(Ending.aborted(0, name + " rejected its goal"));
    }
    return errand;
  }

  @Override
  public CompletionStage<Boolean> accept(G goal) {
    synchronized (world) {
      Optional<String> reason =
          manner != Manner.CONTROLLER && !world.isActive()
              ? Optional.of("it is inactive")
              : objection.apply(goal);
      reason.ifPresent(why -> journal.tell(listener -> listener.onRejected(name, why)));
      if (reason.isEmpty()
          && goal instanceof FollowPath.Goal
          && world.faults.contains(Fault.SLOW_CONTROLLER)) {
        CompletableFuture<Boolean> later = new CompletableFuture<>();
        scheduler.at(scheduler.nanos() + SLOW_ACCEPTANCE_NANOS, () -> later.complete(true));
        return later;
      }
      return CompletableFuture.completedStage(reason.isEmpty());
    }
  }

  @Override
  public void start(ServerGoal<G, F, Message> goal) {
    synchronized (world) {
      Errand errand = errands.get(goal.id());
      journal.accepted(name, goal.id(), goal.goal(), errand != null);
      if (errand != null) {
        errand.accepted();
      }
      if (errand == null && isReturning()) {
        parked = goal;
      } else if (current == null || manner == Manner.CONTROLLER) {
        giveUp(parked, "it was parked");
        parked = null;
        takeUp(goal);
      } else {
        giveUp(pending, "preempted");
        pending = goal;
      }
    }
    var unused =
        goal.cancelRequest()
            .thenRun(
                () -> {
                  synchronized (world) {
                    journal.canceling(goal.id());
                  }
                });
  }

  /** Whether the thread of Nav2's server would still be returning from the last goal. */
  private boolean isReturning() {
    long time = world.faults.contains(Fault.PARKING_GOALS) ? SLOW_RETURN_NANOS : RETURN_NANOS;
    return manner != Manner.CONTROLLER
        && current == null
        && parked == null
        && scheduler.nanos() - time < lastResultAt;
  }

  void step(double seconds) {
    try {
      advance(seconds);
    } catch (RuntimeException e) {
      // One goal's trouble must not stop the other servers, or leave the goal without an end.
      LOG.error("{} failed", name, e);
      giveUpAll("the server failed");
    }
  }

  private void advance(double seconds) {
    if (current == null) {
      return;
    }
    if (windingDown) {
      if (!world.base.isBraking()) {
        giveUpAll("the goal was received while the server was stopping");
      }
    } else if ((pending == null ? current : pending).state() == GoalState.CANCELING) {
      // As in Nav2, a pending goal hides the cancel of the current one.
      if (manner == Manner.NAV2_DRIVING && !world.base.isStill()) {
        windingDown = true;
      } else {
        giveUpAll("the goal that preempted it was cancelled");
      }
    } else {
      if (pending != null) {
        takeUp(pending);
      }
      work(requireNonNull(current), requireNonNull(job), seconds);
    }
  }

  private void work(ServerGoal<G, F, Message> goal, Job<F> work, double seconds) {
    Ending ending = work.step(seconds);
    abandon(preempted);
    preempted = null;
    sinceFeedback += seconds;
    if (ending != null) {
      end(goal, ending);
      current = null;
      job = null;
    } else if (sinceFeedback >= FEEDBACK_SECONDS) {
      sinceFeedback = 0;
      F feedback = work.feedback();
      if (feedback != null) {
        goal.publishFeedback(feedback);
      }
    }
  }

  private void takeUp(ServerGoal<G, F, Message> goal) {
    Job<F> next = jobs.apply(goal.goal());
    giveUp(current, "preempted");
    abandon(preempted);
    preempted = job;
    current = goal;
    pending = null;
    job = next;
    sinceFeedback = FEEDBACK_SECONDS;
  }

  /** Ends both slots: as cancelled where a client asked for that, and as aborted otherwise. */
  void giveUpAll(String reason) {
    abandon(preempted);
    abandon(job);
    giveUp(current, reason);
    giveUp(pending, reason);
    giveUp(parked, reason);
    parked = null;
    preempted = null;
    current = null;
    pending = null;
    job = null;
    windingDown = false;
  }

  private static void abandon(@Nullable Job<?> work) {
    if (work != null) {
      work.abandon();
    }
  }

  private void giveUp(@Nullable ServerGoal<G, F, Message> goal, String reason) {
    if (goal != null) {
      int code = manner == Manner.CONTROLLER ? FollowJointTrajectory.Result.INVALID_GOAL : 0;
      if (goal.state() == GoalState.CANCELING) {
        journal.canceling(goal.id());
        end(goal, Ending.CANCELED);
      } else {
        end(goal, Ending.aborted(code, reason));
      }
    }
  }

  private void end(ServerGoal<G, F, Message> goal, Ending ending) {
    Message result = ending.result(resultLayout);
    // Recorded first, so that a client which has the result finds the record complete.
    journal.ended(goal.id(), ending.state(), ending.reason());
    lastResultAt = scheduler.nanos();
    Errand errand = errands.remove(goal.id());
    if (errand != null) {
      errand.ended(ending);
    }
    switch (ending.state()) {
      case SUCCEEDED -> goal.succeed(result);
      case CANCELED -> goal.canceled(result);
      default -> goal.abort(result);
    }
  }
}
