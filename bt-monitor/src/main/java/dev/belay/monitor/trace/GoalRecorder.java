package dev.belay.monitor.trace;

import com.google.gson.JsonObject;
import dev.belay.core.Node;
import dev.belay.core.Tree;
import dev.belay.monitor.output.Worker;
import dev.belay.msg.Message;
import dev.belay.ros2.NodeSender;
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
import java.util.WeakHashMap;

/** Records the life of each goal of a context. */
public final class GoalRecorder implements GoalObserver {
  private final RosContext ros;
  private final Worker worker;
  private final TraceWriter writer;
  private final Map<Tree, Integer> runs = Collections.synchronizedMap(new WeakHashMap<>());

  /** The unfinished goals, each with the feedback last written. For the worker's thread only. */
  private final Map<GoalHandle<?, ?>, Optional<Message>> followed = new LinkedHashMap<>();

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
   * The goals that a halt of each node would stop. It runs ahead of cancels, so it is kept plain.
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

  @Override
  public void onGoalEvent(GoalHandle<?, ?> goal, GoalEvent event) {
    worker.offerImportant(() -> record(goal, event));
  }

  private void record(GoalHandle<?, ?> goal, GoalEvent event) {
    JsonObject line = line(goal, event.nanos(), stepOf(event));
    if (event instanceof GoalEvent.Submitted) {
      followed.put(goal, Optional.empty());
      describe(goal, line);
    } else if (event instanceof GoalEvent.Finished finished) {
      writeFeedback(goal, event.nanos());
      followed.remove(goal);
      describe(finished.result(), line);
    } else if (event instanceof GoalEvent.Stopping stopping) {
      line.addProperty("cause", stopping.cause());
    } else if (event instanceof GoalEvent.Outcome outcome) {
      line.addProperty("outcome", outcome.outcome().name());
      line.addProperty("in_doubt", outcome.outcome().isInDoubt());
      line.addProperty("state", outcome.state().name());
    }
    writer.write(line);
  }

  /** Spelled out, so that renaming a class cannot change the stored format. */
  private static String stepOf(GoalEvent event) {
    if (event instanceof GoalEvent.Submitted) {
      return "submitted";
    } else if (event instanceof GoalEvent.Sent) {
      return "sent";
    } else if (event instanceof GoalEvent.Accepted) {
      return "accepted";
    } else if (event instanceof GoalEvent.Finished) {
      return "finished";
    } else if (event instanceof GoalEvent.Stopping) {
      return "stopping";
    } else if (event instanceof GoalEvent.CancelSent) {
      return "cancel_sent";
    } else if (event instanceof GoalEvent.CancelAcknowledged) {
      return "cancel_acknowledged";
    } else if (event instanceof GoalEvent.Outcome) {
      return "outcome";
    } else if (event instanceof GoalEvent.Released) {
      return "released";
    }
    throw new IllegalArgumentException("the trace has no step for " + event);
  }

  private void describe(GoalHandle<?, ?> goal, JsonObject line) {
    if (goal.options().sender() instanceof NodeSender sender) {
      Integer run = runs.get(sender.node().config().tree());
      if (run != null) {
        line.addProperty("run", run);
        line.addProperty("node", sender.node().config().uid());
      }
    }
    line.addProperty("sender", goal.options().sender().label());
    line.addProperty("action", goal.action());
    line.addProperty("type", goal.actionType());
    line.addProperty("moves_robot", goal.options().movesRobot());
    line.addProperty("stop_goal", goal.options().stopGoal());
    line.add("request", Values.toJson(goal.goal()));
  }

  private static void describe(GoalResult<Message> result, JsonObject line) {
    if (result instanceof GoalResult.Succeeded<Message> succeeded) {
      line.addProperty("result", "SUCCEEDED");
      line.add("value", Values.toJson(succeeded.result()));
    } else if (result instanceof GoalResult.Failed<Message> failed) {
      line.addProperty("result", failed.reason().name());
      line.add("message", Values.toJson(failed.message()));
      failed.result().ifPresent(value -> line.add("value", Values.toJson(value)));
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
      JsonObject line = line(goal, nanos, "feedback");
      line.add("value", Values.toJson(latest.get()));
      writer.write(line);
    }
  }

  private JsonObject line(GoalHandle<?, ?> goal, long nanos, String step) {
    JsonObject line = writer.line("goal", nanos);
    line.addProperty("goal", goal.id().toString());
    line.addProperty("step", step);
    return line;
  }
}
