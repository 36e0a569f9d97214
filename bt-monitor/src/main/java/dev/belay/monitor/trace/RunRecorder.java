package dev.belay.monitor.trace;

import dev.belay.core.Cleanup;
import dev.belay.core.HaltCause;
import dev.belay.core.Node;
import dev.belay.core.Status;
import dev.belay.core.TickException;
import dev.belay.core.Tree;
import dev.belay.core.TreeObserver;
import dev.belay.core.time.Clock;
import dev.belay.monitor.output.Worker;
import dev.belay.ros2.RosActionNode;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.GoalResult;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Records one tree. The ticking thread only notes what happened; the worker makes the lines. */
public final class RunRecorder implements TreeObserver {
  private static final long SAMPLE_NANOS = 100_000_000;

  private final Tree tree;
  private final int run;
  private final Clock clock;
  private final Worker worker;
  private final TraceWriter writer;
  private final @Nullable GoalRecorder goals;
  private final BlackboardWatch blackboards;

  /** The cleanups that are not over, with their numbers. */
  private final Map<Cleanup, Long> cleanups = new HashMap<>();

  private Map<Node, List<GoalId>> goalsAtHalt = Map.of();
  private long cleanupsBegun;
  private long latestPause;
  private int pausedNodes;
  private long lastSampleNanos;
  private boolean haltedInTick;
  private boolean threwInTick;
  private boolean lostTransitions;
  private boolean ended;

  /** How the tree has ended, while that waits for its cleanups. */
  private @Nullable String result;

  public RunRecorder(
      Tree tree,
      int run,
      Clock clock,
      Worker worker,
      TraceWriter writer,
      @Nullable GoalRecorder goals) {
    this.tree = tree;
    this.run = run;
    this.clock = clock;
    this.worker = worker;
    this.writer = writer;
    this.goals = goals;
    blackboards = new BlackboardWatch(tree);
  }

  public void start() {
    long now = clock.nanos();
    Instant started = Instant.now();
    worker.offerImportant(
        later(
            "tree",
            now,
            line -> TreeDescription.addTo(line.with("started", started.toString()), tree)));
    sampleBlackboards(now);
    tree.addObserver(this);
  }

  @Override
  public void onTransition(Node node, Status from, Status to) {
    UnaryOperator<TraceObject> details =
        line -> line.with("node", uid(node)).with("from", from.name()).with("to", to.name());
    lostTransitions |= !worker.offer(later("status", clock.nanos(), details));
    if (to == Status.FAILURE && node instanceof RosActionNode<?, ?, ?> action) {
      action.lastFailure().ifPresent(failure -> failed(node, failure));
    }
  }

  private void failed(Node node, GoalResult.Failed<?> failure) {
    UnaryOperator<TraceObject> details =
        line ->
            line.with("node", uid(node))
                .with("reason", failure.reason().name())
                .with("message", Values.toJson(failure.message()));
    worker.offerImportant(later("failure", clock.nanos(), details));
  }

  @Override
  public void onHalt(Node node, HaltCause cause, int order) {
    stopped("halt", node, cause, order);
  }

  @Override
  public void onPause(Node node, HaltCause cause) {
    if (cause.id() != latestPause) {
      latestPause = cause.id();
      pausedNodes = 0;
    }
    if (goals != null) {
      goals.notePause(node, cause);
    }
    stopped("pause", node, cause, pausedNodes++);
  }

  /** A halt or a pause has reached a node. The event's name is also the field of its number. */
  private void stopped(String event, Node node, HaltCause cause, int order) {
    long nanos = clock.nanos();
    if (order == 0) {
      // The tree may have a clock with another origin.
      nanos -= tree.options().steadyClock().nanos() - cause.startNanos();
      goalsAtHalt = goals == null ? Map.of() : goals.runningByNode();
    }
    List<GoalId> halted = goalsAtHalt.getOrDefault(node, List.of());
    haltedInTick = true;
    UnaryOperator<TraceObject> details =
        line ->
            line.with("node", uid(node))
                .with(event, cause.id())
                .with("order", order)
                .with("kind", cause.kind() == HaltCause.Kind.PAUSE ? null : cause.kind().name())
                .with("by", uid(cause.node()))
                .with("rule", cause.rule())
                .with("goals", halted);
    worker.offerImportant(later(event, nanos, details));
  }

  @Override
  public void onResume(Node node) {
    worker.offerImportant(later("resume", clock.nanos(), line -> line.with("node", uid(node))));
  }

  @Override
  public void onCleanupBegin(Cleanup cleanup) {
    cleanups.put(cleanup, ++cleanupsBegun);
    cleanupStep("cleanup", cleanup, cleanupsBegun);
  }

  @Override
  public void onCleanupEnd(Cleanup cleanup) {
    Long number = cleanups.remove(cleanup);
    cleanupStep("cleanup_end", cleanup, number == null ? ++cleanupsBegun : number);
  }

  private void cleanupStep(String event, Cleanup cleanup, long number) {
    String failure = cleanup.failure().orElse(null);
    UnaryOperator<TraceObject> details =
        line ->
            line.with("node", uid(cleanup.node()))
                .with("cleanup", number)
                .with("cause", cleanup.cause().name())
                .with("failure", failure == null ? null : Values.toJson(failure));
    worker.offerImportant(later(event, clock.nanos(), details));
  }

  @Override
  public void onHookError(Node node, String hook, Throwable error) {
    error(node, hook, error);
  }

  @Override
  public void onTickError(Throwable error) {
    threwInTick = true;
    error(error instanceof TickException named ? named.node() : null, "tick", error);
  }

  private void error(@Nullable Node node, String hook, Throwable error) {
    UnaryOperator<TraceObject> details =
        line ->
            line.with("node", uid(node))
                .with("hook", hook)
                .with(
                    "message",
                    Values.toJson(error instanceof TickException ? error.getMessage() : error));
    worker.offerImportant(later("error", clock.nanos(), details));
  }

  @Override
  public void onTickEnd(Status status) {
    if (result == null && status != Status.RUNNING) {
      result = threwInTick ? "ERROR" : status == Status.IDLE ? "HALTED" : status.name();
    }
    threwInTick = false;
    settle();
  }

  @Override
  public void onTreeHalted(HaltCause cause) {
    if (!ended) {
      result = result == null ? "HALTED" : result;
      settle();
    }
  }

  @Override
  public void onClosed() {
    // Cleanups that could not be ticked have ended without a tick's end.
    if (result != null) {
      settle();
    }
  }

  /** After a tick or a halt. The run ends once it has a result and no cleanup is left. */
  private void settle() {
    long now = clock.nanos();
    String status = result;
    ended = status != null && cleanups.isEmpty();
    catchUp(now);
    if (ended) {
      result = null;
      worker.offerImportant(later("end", now, line -> line.with("status", status)));
    }
  }

  private void catchUp(long now) {
    boolean due = ended || now - lastSampleNanos >= SAMPLE_NANOS;
    if (due && lostTransitions) {
      List<String> statuses = tree.nodes().stream().map(node -> node.status().name()).toList();
      Runnable work = later("statuses", now, line -> line.with("statuses", statuses));
      lostTransitions = !(ended ? worker.offerImportant(work) : worker.offer(work));
    }
    if (due || haltedInTick) {
      sampleBlackboards(now);
    }
    haltedInTick = false;
    goalsAtHalt = Map.of();
  }

  private void sampleBlackboards(long now) {
    lastSampleNanos = now;
    blackboards.reportChanges((scope, key, value) -> changed(now, scope, key, value));
  }

  private boolean changed(long now, int scope, String key, @Nullable Object value) {
    UnaryOperator<TraceObject> details =
        line ->
            line.with("scope", scope)
                .with("key", key)
                .with("value", value == null ? null : Values.toJson(value));
    return worker.offer(later("blackboard", now, details));
  }

  private static @Nullable Integer uid(@Nullable Node node) {
    return node == null ? null : node.config().uid();
  }

  private Runnable later(String event, long nanos, UnaryOperator<TraceObject> details) {
    return () -> writer.write(details.apply(writer.line(event, nanos).with("run", run)));
  }
}
