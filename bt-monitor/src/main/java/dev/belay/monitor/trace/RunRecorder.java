package dev.belay.monitor.trace;

import dev.belay.core.Cleanup;
import dev.belay.core.HaltCause;
import dev.belay.core.Node;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeKind;
import dev.belay.core.Status;
import dev.belay.core.TickException;
import dev.belay.core.Tree;
import dev.belay.core.TreeObserver;
import dev.belay.core.time.Clock;
import dev.belay.monitor.output.Worker;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.internal.ServiceCalls;
import java.lang.invoke.MethodHandles;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Records one tree. The ticking thread only notes what happened; the worker makes the lines. What
 * is noted between a halt's cause and its cancels uses classes that are loaded at the start, since
 * the first use of a lambda takes milliseconds.
 */
public final class RunRecorder implements TreeObserver {
  private static final long SAMPLE_NANOS = 100_000_000;

  private static final List<Class<?>> AHEAD_OF_CANCELS =
      List.of(
          Stop.class,
          Reason.class,
          Causes.Verdict.class,
          CallRecorder.Unanswered.class,
          GoalRecorder.PauseNote.class);

  /**
   * A node's place in a halt or a pause. The event's name is also the name of the field that holds
   * the halt's or pause's number.
   */
  private record Stop(
      String event,
      Node node,
      HaltCause cause,
      int order,
      List<GoalId> goals,
      Causes.@Nullable Verdict trigger,
      EntryRecorder entries)
      implements UnaryOperator<TraceObject> {
    @Override
    public TraceObject apply(TraceObject line) {
      return line.with("node", uid(node))
          .with(event, cause.id())
          .with("order", order)
          .with("kind", cause.kind() == HaltCause.Kind.PAUSE ? null : cause.kind().name())
          .with("by", uid(cause.node()))
          .with("rule", cause.rule())
          .with("goals", goals)
          .with("trigger", trigger == null ? null : describe(trigger));
    }

    private @Nullable TraceObject describe(Causes.Verdict verdict) {
      Map<String, ?> values =
          entries.valuesOf(verdict.node(), Objects.requireNonNull(cause.node()));
      boolean isDecider = verdict.node().equals(cause.node());
      if (isDecider && values.isEmpty()) {
        return null;
      }
      return verdict
          .addReasonTo(
              new TraceObject()
                  .with("node", uid(verdict.node()))
                  .with("status", isDecider ? null : verdict.status().name()))
          .with("reading", verdict.reading() == null ? null : Values.toJson(verdict.reading()))
          .with("entries", values.isEmpty() ? null : values);
    }
  }

  private record Reason(Causes.Verdict verdict, boolean withStatus)
      implements UnaryOperator<TraceObject> {
    @Override
    public TraceObject apply(TraceObject line) {
      return verdict.addReasonTo(
          line.with("node", uid(verdict.node()))
              .with("status", withStatus ? verdict.status().name() : null));
    }
  }

  private final Tree tree;
  private final Clock clock;
  private final RunLines lines;
  private final @Nullable GoalRecorder goals;
  private final EntryRecorder entries;
  private final CallRecorder calls;
  private final Causes causes;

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

  /** The tree's result, kept until its cleanups are over. */
  private @Nullable String result;

  public RunRecorder(
      Tree tree,
      int run,
      Clock clock,
      Worker worker,
      TraceWriter writer,
      @Nullable GoalRecorder goals) {
    this.tree = tree;
    this.clock = clock;
    this.goals = goals;
    lines = new RunLines(run, worker, writer);
    entries = new EntryRecorder(tree, lines);
    calls = new CallRecorder(clock, lines);
    causes = new Causes(tree);
  }

  public void start() {
    AHEAD_OF_CANCELS.forEach(RunRecorder::initialize);
    long now = clock.nanos();
    Instant started = Instant.now();
    lines.offerImportant(
        "tree", now, line -> TreeDescription.addTo(line.with("started", started.toString()), tree));
    sampleBlackboards(now);
    ServiceCalls.of(tree.nodes().get(0).config()).add(calls);
    tree.addObserver(this);
  }

  private static void initialize(Class<?> type) {
    try {
      MethodHandles.lookup().ensureInitialized(type);
    } catch (IllegalAccessException e) {
      throw new LinkageError(type + " is not in this package", e);
    }
  }

  @Override
  public void onExplanation(NodeConfig node, String code, String reason) {
    causes.explain(node, code, reason);
  }

  @Override
  public void onReading(NodeConfig node, Object value) {
    causes.read(node, value);
  }

  @Override
  public void onTransition(Node node, Status from, Status to) {
    long now = clock.nanos();
    Causes.Verdict verdict = causes.transition(node, to);
    if (to != Status.IDLE) {
      entries.sample(node, now);
    }
    if (from == Status.RUNNING) {
      calls.ended(verdict, now);
    }
    UnaryOperator<TraceObject> details =
        line -> line.with("node", uid(node)).with("from", from.name()).with("to", to.name());
    lostTransitions |= !lines.offer("status", now, details);
    if (to == Status.FAILURE
        && node.config().kind() == NodeKind.ACTION
        && !verdict.code().isEmpty()) {
      lines.offerImportant("failure", now, new Reason(verdict, /* withStatus= */ false));
    } else if (to.isCompleted() && causes.hasNewReason(verdict)) {
      // A condition gives its answer in each tick, so only a change is recorded.
      lines.offerImportant("reason", now, new Reason(verdict, /* withStatus= */ true));
    }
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

  /** A halt or a pause has reached a node. */
  private void stopped(String event, Node node, HaltCause cause, int order) {
    long nanos = clock.nanos();
    Causes.Verdict trigger = null;
    if (order == 0) {
      // The tree may have a clock with another origin.
      nanos -= tree.options().steadyClock().nanos() - cause.startNanos();
      goalsAtHalt = goals == null ? Map.of() : goals.runningByNode();
      trigger = causes.triggerOf(cause, node);
      if (trigger != null && trigger.node().equals(cause.node())) {
        entries.sample(trigger.node(), nanos);
      }
    }
    List<GoalId> halted = goalsAtHalt.getOrDefault(node, List.of());
    haltedInTick = true;
    lines.offerImportant(
        event, nanos, new Stop(event, node, cause, order, halted, trigger, entries));
  }

  @Override
  public void onResume(Node node) {
    lines.offerImportant("resume", clock.nanos(), line -> line.with("node", uid(node)));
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
    lines.offerImportant(event, clock.nanos(), details);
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
    lines.offerImportant("error", clock.nanos(), details);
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
    // Cleanups that could not be ticked have ended with no call of onTickEnd.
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
      lines.offerImportant("end", now, line -> line.with("status", status));
    }
  }

  private void catchUp(long now) {
    boolean due = ended || now - lastSampleNanos >= SAMPLE_NANOS;
    if (due && lostTransitions) {
      List<String> statuses = tree.nodes().stream().map(node -> node.status().name()).toList();
      UnaryOperator<TraceObject> details = line -> line.with("statuses", statuses);
      lostTransitions =
          !(ended
              ? lines.offerImportant("statuses", now, details)
              : lines.offer("statuses", now, details));
    }
    if (due || haltedInTick) {
      sampleBlackboards(now);
    }
    causes.endTick();
    haltedInTick = false;
    goalsAtHalt = Map.of();
  }

  private void sampleBlackboards(long now) {
    lastSampleNanos = now;
    entries.sampleAll(now);
  }

  private static @Nullable Integer uid(@Nullable Node node) {
    return node == null ? null : node.config().uid();
  }
}
