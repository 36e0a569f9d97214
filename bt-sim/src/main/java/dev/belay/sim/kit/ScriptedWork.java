package dev.belay.sim.kit;

import dev.belay.msg.ActionLayout;
import dev.belay.msg.ActionType;
import dev.belay.ros2.action.ActionHandler;
import dev.belay.ros2.action.ServerGoal;
import dev.belay.sim.kit.ServerScript.OnCancel;
import dev.belay.sim.kit.ServerScript.OnNewGoal;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Carries out a {@link ServerScript} from one start of a server until that server exits. */
final class ScriptedWork<G, F, R> implements ActionHandler<G, F, R> {
  private static final Duration NAV2_LOOP = Duration.ofMillis(50);

  private final ScriptedServer<G, F, R> server;
  private final ServerScript<F, R> script;
  private final ServerThread thread;
  private final ActionType<G, F, R> type;
  private final ActionLayout layout;
  private final R defaultResult;

  private @Nullable ScriptedGoal<G, F, R> current;
  private @Nullable ScriptedGoal<G, F, R> pending;
  private @Nullable ScriptedGoal<G, F, R> parked;
  private long lastResultAt = Long.MIN_VALUE;

  ScriptedWork(ScriptedServer<G, F, R> server, ServerThread thread, ActionLayout layout) {
    this.server = server;
    this.script = server.script();
    this.thread = thread;
    this.type = server.type;
    this.layout = layout;
    this.defaultResult = type.result().fromMessage(layout.result().defaults());
  }

  @Override
  public CompletionStage<Boolean> accept(G goal) {
    CompletableFuture<Boolean> decision = new CompletableFuture<>();
    boolean accepts = !script.rejects && server.isActive();
    thread.after(script.acceptTime, () -> decision.complete(accepts));
    return decision;
  }

  @Override
  public boolean allowCancel(ServerGoal<G, F, R> goal) {
    return script.onCancel != OnCancel.REFUSE && script.onCancel != OnCancel.REFUSE_QUIETLY;
  }

  @Override
  public void start(ServerGoal<G, F, R> accepted) {
    ScriptedGoal<G, F, R> goal = new ScriptedGoal<>(accepted, server.scheduler);
    OnNewGoal onNewGoal = script.onNewGoal;
    server.started(goal);
    var unused =
        accepted
            .cancelRequest()
            .thenRun(
                () -> {
                  goal.noteCancel();
                  if (onNewGoal != OnNewGoal.NAV2_SLOTS) {
                    brake(goal, () -> {});
                  }
                });
    ScriptedGoal<G, F, R> old = current;
    if (onNewGoal == OnNewGoal.NAV2_SLOTS) {
      var unusedToo = goal.end().thenRun(() -> lastResultAt = server.scheduler.nanos());
      boolean idle = (old == null || !old.isRunning()) && pending == null && parked == null;
      boolean returning = server.scheduler.nanos() - script.parkingTime.toNanos() < lastResultAt;
      if (script.nav2 && idle && returning) {
        parked = goal;
        return;
      }
      terminate(parked);
      parked = null;
      terminate(pending);
      pending = goal;
      if (old == null) {
        nav2Loop();
      }
      return;
    }
    current = goal;
    if (old != null && onNewGoal == OnNewGoal.ABORT_OLD) {
      old.abort(defaultResult);
    } else if (old != null && onNewGoal == OnNewGoal.ABORT_OLD_LATE) {
      var unusedToo = goal.end().thenRun(() -> old.abort(defaultResult));
    }
    run(goal, onNewGoal == OnNewGoal.RUN_BOTH);
  }

  private void run(ScriptedGoal<G, F, R> goal, boolean besideOthers) {
    if (script.nav2 && endsAtOnce(goal)) {
      return;
    }
    ScriptedServer<?, ?, ?> inner = script.inner;
    if (inner != null) {
      var unused = goal.end().thenRun(inner.takeInnerGoal());
    }
    ServerScript.Feedback<F> feedback = feedback();
    if (feedback != null) {
      thread.after(feedback.period(), () -> giveFeedback(goal, feedback));
    }
    ServerScript.Ending<R> ending = script.ending;
    if (ending != null) {
      R result = Objects.requireNonNullElse(ending.result(), defaultResult);
      Consumer<R> end = ending.succeeds() ? goal::succeed : goal::abort;
      thread.after(
          ending.after(),
          () -> {
            if (besideOthers || goal == current) {
              end.accept(result);
            }
          });
    }
  }

  /**
   * From Jazzy on, the waypoint follower aborts an empty list. Humble's, which has no loops,
   * succeeds.
   */
  private boolean endsAtOnce(ScriptedGoal<G, F, R> goal) {
    if (!layout.name().equals("nav2_msgs/action/FollowWaypoints")
        || !type.goal().toMessage(goal.goal(), layout.goal()).getMessages("poses").isEmpty()) {
      return false;
    }
    Consumer<R> end = layout.goal().has("number_of_loops") ? goal::abort : goal::succeed;
    end.accept(defaultResult);
    return true;
  }

  private ServerScript.@Nullable Feedback<F> feedback() {
    return script.feedback == null
            && script.nav2
            && layout.name().startsWith("nav2_msgs/")
            && !layout.feedback().fields().isEmpty()
        ? new ServerScript.Feedback<>(
            NAV2_LOOP, type.feedback().fromMessage(layout.feedback().defaults()))
        : script.feedback;
  }

  private void giveFeedback(ScriptedGoal<G, F, R> goal, ServerScript.Feedback<F> feedback) {
    if (goal.isRunning()) {
      goal.publishFeedback(feedback.value());
      thread.after(feedback.period(), () -> giveFeedback(goal, feedback));
    }
  }

  private void brake(ScriptedGoal<G, F, R> goal, Runnable afterwards) {
    OnCancel onCancel = script.onCancel;
    Consumer<R> end =
        switch (onCancel) {
          case SUCCEED -> goal::succeed;
          case ABORT -> goal::abort;
          default -> goal.cancelledAt().isPresent() ? goal::canceled : goal::abort;
        };
    if (onCancel != OnCancel.NEVER_STOP) {
      thread.after(
          script.stopTime,
          () -> {
            end.accept(defaultResult);
            afterwards.run();
          });
    }
  }

  /** While a goal is pending, Nav2 checks only the pending goal for a cancel. */
  private void nav2Loop() {
    ScriptedGoal<G, F, R> active = current;
    ScriptedGoal<G, F, R> next = pending;
    boolean working = active != null && active.isRunning();
    if (active != null && working && (next == null ? active : next).cancelledAt().isPresent()) {
      brake(active, this::terminateBothSlots);
      return;
    }
    if (next != null) {
      if (active != null) {
        active.abort(defaultResult);
      }
      current = next;
      pending = null;
      run(next, false);
    } else if (!working) {
      current = null;
      return;
    }
    thread.after(NAV2_LOOP, this::nav2Loop);
  }

  private void terminateBothSlots() {
    ScriptedGoal<G, F, R> waiting = pending;
    current = null;
    pending = null;
    terminate(waiting);
  }

  private void terminate(@Nullable ScriptedGoal<G, F, R> goal) {
    if (goal != null && goal.cancelledAt().isPresent()) {
      goal.canceled(defaultResult);
    } else if (goal != null) {
      goal.abort(defaultResult);
    }
  }
}
