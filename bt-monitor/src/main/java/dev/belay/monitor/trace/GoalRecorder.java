package dev.belay.monitor.trace;

import static java.util.Objects.requireNonNull;

import dev.belay.core.HaltCause;
import dev.belay.core.Node;
import dev.belay.core.Tree;
import dev.belay.monitor.output.Worker;
import dev.belay.msg.Message;
import dev.belay.ros2.NodeSender;
import dev.belay.ros2.RosActionNode;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.GoalEvent;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.GoalObserver;
import dev.belay.ros2.action.GoalResult;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;

/** Records the life of each goal of a context. */
public final class GoalRecorder implements GoalObserver {
  /** Spelled out, so that renaming a class cannot change the stored format. */
  private static final Map<Class<? extends GoalEvent>, String> STEPS =
      Map.of(
          GoalEvent.Submitted.class, "submitted",
          GoalEvent.Sent.class, "sent",
          GoalEvent.Accepted.class, "accepted",
          GoalEvent.Finished.class, "finished",
          GoalEvent.Stopping.class, "stopping",
          GoalEvent.CancelSent.class, "cancel_sent",
          GoalEvent.CancelAcknowledged.class, "cancel_acknowledged",
          GoalEvent.Outcome.class, "outcome",
          GoalEvent.Released.class, "released");

  /** A class and not a lambda, so that it can be loaded early: see {@link RunRecorder}. */
  record PauseNote(Map<Node, String> pauses, Node node, HaltCause cause) implements Runnable {
    @Override
    public void run() {
      pauses.put(node, cause.toString());
    }
  }

  private final RosContext ros;
  private final Worker worker;
  private final TraceWriter writer;
  private final Map<Tree, Integer> runs = Collections.synchronizedMap(new WeakHashMap<>());

  /** The unfinished goals, each with the feedback last written. For the worker's thread only. */
  private final Map<GoalHandle<?, ?>, Optional<Message>> followed = new LinkedHashMap<>();

  private final Set<GoalHandle<?, ?>> introduced = Collections.newSetFromMap(new WeakHashMap<>());

  /** The cause of each node's latest pause, as its goals have it. For the worker's thread only. */
  private final Map<Node, String> pauses = new WeakHashMap<>();

  private GoalRecorder(RosContext ros, Worker worker, TraceWriter writer) {
    this.ros = ros;
    this.worker = worker;
    this.writer = writer;
  }

  /** Starts recording the context's goals. */
  public static GoalRecorder observe(RosContext ros, Worker worker, TraceWriter writer) {
    GoalRecorder recorder = new GoalRecorder(ros, worker, writer);
    ros.addGoalObserver(recorder);
    return recorder;
  }

  public void stopObserving() {
    ros.removeGoalObserver(this);
  }

  /** From now on, this tree's goals belong to that run. */
  public void addRun(Tree tree, int run) {
    runs.put(tree, run);
  }

  /**
   * The goals that a halt of each node would stop. This runs before the cancels are sent, so it is
   * kept simple and fast.
   */
  Map<Node, List<GoalId>> runningByNode() {
    Map<Node, List<GoalId>> byNode = new HashMap<>();
    for (GoalHandle<?, ?> goal : ros.liveGoals()) {
      if (goal.options().sender() instanceof NodeSender sender
          && !goal.isStopping()
          && !goal.options().stopGoal()) {
        List<GoalId> ids = new ArrayList<>(byNode.getOrDefault(sender.node(), List.of()));
        ids.add(goal.id());
        byNode.put(sender.node(), ids);
      }
    }
    return byNode;
  }

  /** Called before the pause stops the node's goals. */
  void notePause(Node node, HaltCause cause) {
    if (node instanceof RosActionNode) {
      worker.offerImportant(new PauseNote(pauses, node, cause));
    }
  }

  @Override
  public void onGoalEvent(GoalHandle<?, ?> goal, GoalEvent event) {
    worker.offerImportant(() -> record(goal, event));
  }

  private void record(GoalHandle<?, ?> goal, GoalEvent event) {
    if (!writer.hasBegun()) {
      return;
    }
    if (event instanceof GoalEvent.Submitted) {
      introduced.add(goal);
    } else if (!introduced.contains(goal)) {
      if (!goal.isLive() && !(event instanceof GoalEvent.Outcome)) {
        return;
      }
      introduceLate(goal, event);
    }
    TraceObject line = line(goal, event.nanos(), stepOf(event));
    if (event instanceof GoalEvent.Submitted) {
      followed.put(goal, Optional.empty());
      describe(goal, line);
      line.with("updates", goal.updates().orElse(null));
    } else if (event instanceof GoalEvent.Finished finished) {
      writeFeedback(goal, event.nanos());
      followed.remove(goal);
      describe(finished.result(), line);
      line.with("replaced", goal.wasReplaced() ? true : null);
    } else if (event instanceof GoalEvent.Stopping stopping) {
      line.with("cause", stopping.cause());
      line.with("inner_only", stopping.innerOnly() ? true : null);
      if (goal.options().sender() instanceof NodeSender sender
          && stopping.cause().equals(pauses.get(sender.node()))) {
        line.with("paused", true);
      }
    } else if (event instanceof GoalEvent.Outcome outcome) {
      line.with("outcome", outcome.outcome().name());
      line.with("in_doubt", outcome.outcome().isInDoubt());
      line.with("state", outcome.state().name());
    }
    writer.write(line);
  }

  /** For a goal that is older than the trace, such as a leftover of an earlier run. */
  private void introduceLate(GoalHandle<?, ?> goal, GoalEvent first) {
    record(goal, new GoalEvent.Submitted(first.nanos()));
    if (!(first instanceof GoalEvent.Stopping)) {
      goal.stopProgress()
          .ifPresent(
              stop ->
                  record(
                      goal, new GoalEvent.Stopping(first.nanos(), stop.cause(), stop.innerOnly())));
    }
    followed.remove(goal);
  }

  private static String stepOf(GoalEvent event) {
    return requireNonNull(STEPS.get(event.getClass()), () -> "the trace has no step for " + event);
  }

  private void describe(GoalHandle<?, ?> goal, TraceObject line) {
    if (goal.options().sender() instanceof NodeSender sender) {
      Integer run = runs.get(sender.node().config().tree());
      if (run != null) {
        line.with("run", run).with("node", sender.node().config().uid());
      }
    }
    line.with("sender", goal.options().sender().label());
    line.with("action", goal.action());
    line.with("type", goal.actionType());
    line.with("moves_robot", goal.options().movesRobot());
    line.with("stop_goal", goal.options().stopGoal());
    line.with("request", Values.toJson(goal.goal()));
  }

  private static void describe(GoalResult<Message> result, TraceObject line) {
    if (result instanceof GoalResult.Succeeded<Message> succeeded) {
      line.with("result", "SUCCEEDED").with("value", Values.toJson(succeeded.result()));
    } else if (result instanceof GoalResult.Failed<Message> failed) {
      line.with("result", failed.reason().name()).with("message", Values.toJson(failed.message()));
      failed.result().ifPresent(value -> line.with("value", Values.toJson(value)));
    }
  }

  /** Records the newest feedback of each live goal. */
  public void sampleFeedback(long nanos) {
    for (GoalHandle<?, ?> goal : List.copyOf(followed.keySet())) {
      writeFeedback(goal, nanos);
      // Its last event may have been dropped.
      if (!goal.isLive()) {
        followed.remove(goal);
      }
    }
  }

  private void writeFeedback(GoalHandle<?, ?> goal, long nanos) {
    Optional<Message> latest = goal.latestFeedback();
    if (latest.isPresent()
        && followed.containsKey(goal)
        && !latest.equals(followed.put(goal, latest))) {
      writer.write(line(goal, nanos, "feedback").with("value", Values.toJson(latest.get())));
    }
  }

  private TraceObject line(GoalHandle<?, ?> goal, long nanos, String step) {
    return writer.line("goal", nanos).with("goal", goal.id().toString()).with("step", step);
  }
}
