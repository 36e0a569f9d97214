package dev.belay.sim.robot;

import static java.util.Objects.requireNonNull;

import dev.belay.interfaces.control_msgs.FollowJointTrajectory;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.ros2.action.ActionHandler;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.action.ServerGoal;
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

  /** Whose way of preempting and cancelling a server has. */
  enum Manner {
    /** Nav2's, with one current and one pending goal. */
    NAV2,
    /** The same, and a cancelled goal ends only once the base has braked. */
    NAV2_DRIVING,
    /** ros2_control's: a new goal replaces the old one at once, and a cancel holds the position. */
    CONTROLLER
  }

  private final World world;
  private final Journal journal;
  private final String name;
  private final Manner manner;
  private final MessageLayout resultLayout;
  private final Function<G, Optional<String>> objection;
  private final Function<G, Job<F>> jobs;

  private @Nullable ServerGoal<G, F, Message> current;
  private @Nullable ServerGoal<G, F, Message> pending;
  private @Nullable Job<F> job;
  private boolean windingDown;
  private double sinceFeedback;

  GoalServer(
      World world,
      Journal journal,
      String name,
      Manner manner,
      MessageLayout resultLayout,
      Function<G, Optional<String>> objection,
      Function<G, Job<F>> jobs) {
    this.world = world;
    this.journal = journal;
    this.name = name;
    this.manner = manner;
    this.resultLayout = resultLayout;
    this.objection = objection;
    this.jobs = jobs;
  }

  @Override
  public CompletionStage<Boolean> accept(G goal) {
    synchronized (world) {
      Optional<String> reason = objection.apply(goal);
      reason.ifPresent(why -> journal.tell(listener -> listener.onRejected(name, why)));
      return CompletableFuture.completedStage(reason.isEmpty());
    }
  }

  @Override
  public void start(ServerGoal<G, F, Message> goal) {
    synchronized (world) {
      journal.accepted(name, goal.id(), goal.goal());
      if (current == null || manner == Manner.CONTROLLER) {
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
        giveUpAll("it arrived while the server was stopping");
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
    current = goal;
    pending = null;
    job = next;
    sinceFeedback = FEEDBACK_SECONDS;
  }

  /** Ends both slots: as cancelled where a client asked for that, and as aborted otherwise. */
  void giveUpAll(String reason) {
    giveUp(current, reason);
    giveUp(pending, reason);
    current = null;
    pending = null;
    job = null;
    windingDown = false;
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
    switch (ending.state()) {
      case SUCCEEDED -> goal.succeed(result);
      case CANCELED -> goal.canceled(result);
      default -> goal.abort(result);
    }
  }
}
