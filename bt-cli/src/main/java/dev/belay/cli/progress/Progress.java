package dev.belay.cli.progress;

import dev.belay.core.Cleanup;
import dev.belay.core.HaltCause;
import dev.belay.core.Node;
import dev.belay.core.Status;
import dev.belay.core.TreeObserver;
import dev.belay.ros2.RosActionNode;
import dev.belay.ros2.action.GoalEvent;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.GoalObserver;
import dev.belay.ros2.action.GoalResult;
import dev.belay.ros2.action.StopProgress;
import dev.belay.ros2.time.Scheduler;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Prints each goal's events, with the measured times from a halt to its cancel and to its stop. It
 * also prints pauses and cleanups.
 */
public final class Progress implements GoalObserver, TreeObserver {
  /** When the halt or pause of a goal's node began. This is earlier than the goal's own cancel. */
  private record Start(long nanos, boolean isPause) {}

  private record Halt(GoalHandle<?, ?> goal, Start start) {}

  /** A line about a pause or a cleanup. */
  private record News(long nanos, Supplier<String> text) {}

  private final Consumer<String> lines;
  private final Scheduler clock;
  private final long start;

  private final Queue<Halt> newHalts = new ConcurrentLinkedQueue<>();
  private final Queue<News> untold = new ConcurrentLinkedQueue<>();

  // Each tree's own thread uses these.
  private final Map<Node, HaltCause> pausedNodes = new ConcurrentHashMap<>();

  /** By identity, since a record's first hashCode would hold up the cancel for many ms. */
  private final Set<HaltCause> lastingPauses =
      Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>()));

  // Only the thread that reports goals uses this.
  private final Map<GoalHandle<?, ?>, Start> halts = new WeakHashMap<>();

  public Progress(Consumer<String> lines, Scheduler clock) {
    this(lines, clock, clock.nanos());
  }

  /** Creates a printer whose times count from {@code start}. */
  public Progress(Consumer<String> lines, Scheduler clock, long start) {
    this.lines = lines;
    this.clock = clock;
    this.start = start;
  }

  /** Prints a line with the time since the start. */
  public void say(String text) {
    say(clock.nanos(), text);
  }

  /** As {@link #say}, but only once the tree or one of its goals has done something. */
  public void sayIfItRuns(String text) {
    sayLater(clock.nanos(), () -> text);
  }

  private void say(long nanos, String text) {
    // The cancels of an earlier run's goals can come before the start.
    lines.accept(String.format(Locale.ROOT, "%7.3f s  %s", Math.max(0, nanos - start) / 1e9, text));
  }

  /**
   * Queues a line without waking a thread, since that could delay cancels that are not sent yet.
   */
  private void sayLater(long nanos, Supplier<String> text) {
    untold.add(new News(nanos, text));
  }

  /** Runs on the thread that reports goals, so that all lines are in the order of their times. */
  private void tellNewsUntil(long nanos) {
    for (News next; (next = untold.peek()) != null && next.nanos() <= nanos; untold.remove()) {
      say(next.nanos(), next.text().get());
    }
  }

  private void tellNewsSoon() {
    if (!untold.isEmpty()) {
      long now = clock.nanos();
      clock.dispatch(() -> tellNewsUntil(now));
    }
  }

  @Override
  public void onTickEnd(Status status) {
    tellNewsSoon();
  }

  @Override
  public void onTreeHalted(HaltCause cause) {
    tellNewsSoon();
  }

  @Override
  public void onHalt(Node node, HaltCause cause, int order) {
    noteStart(node, cause);
    endPause(node);
  }

  @Override
  public void onPause(Node node, HaltCause cause) {
    noteStart(node, cause);
    pausedNodes.put(node, cause);
    if (lastingPauses.add(cause)) {
      sayLater(
          cause.startNanos(),
          () ->
              cause.node() == null
                  ? node.config().tree().id() + " is paused"
                  : cause.node() + ": work paused (" + cause.rule() + ")");
    }
  }

  @Override
  public void onResume(Node node) {
    HaltCause pause = endPause(node);
    if (pause != null) {
      sayLater(
          clock.nanos(),
          () ->
              pause.node() == null
                  ? node.config().tree().id() + " resumes"
                  : pause.node() + ": work resumed");
    }
  }

  /** Returns the pause that held this node, if no other node has left that pause yet. */
  private @Nullable HaltCause endPause(Node node) {
    HaltCause pause = pausedNodes.remove(node);
    return pause != null && lastingPauses.remove(pause) ? pause : null;
  }

  @Override
  public void onCleanupBegin(Cleanup cleanup) {
    sayLater(clock.nanos(), () -> cleanup.node() + ": cleanup begins (" + cleanup.cause() + ")");
  }

  @Override
  public void onCleanupEnd(Cleanup cleanup) {
    // A warning says why.
    String end = cleanup.failure().isPresent() ? "did not finish" : "finished";
    sayLater(clock.nanos(), () -> cleanup.node() + ": cleanup " + end);
  }

  private void noteStart(Node node, HaltCause cause) {
    // The cancel has not been sent yet, so nothing is formatted or printed here.
    if (node instanceof RosActionNode<?, ?, ?> action) {
      Optional<? extends GoalHandle<?, ?>> goal = action.lastGoal();
      if (goal.isPresent()) {
        boolean isPause = cause.kind() == HaltCause.Kind.PAUSE;
        newHalts.add(new Halt(goal.get(), new Start(cause.startNanos(), isPause)));
      }
    }
  }

  @Override
  public void onGoalEvent(GoalHandle<?, ?> goal, GoalEvent event) {
    for (Halt halt; (halt = newHalts.poll()) != null; ) {
      // A halt of a paused node finds its goal stopping already.
      halts.putIfAbsent(halt.goal(), halt.start());
    }
    tellNewsUntil(event.nanos());
    String news = describe(goal, event, goal.stopProgress().orElse(null));
    if (news != null) {
      say(event.nanos(), goal.options().sender().label() + ": " + news);
    }
  }

  private @Nullable String describe(
      GoalHandle<?, ?> goal, GoalEvent event, @Nullable StopProgress stop) {
    if (event instanceof GoalEvent.Sent) {
      return "goal sent to " + goal.action();
    }
    if (event instanceof GoalEvent.Finished finished
        && (stop == null || stop.beganNanos() > event.nanos() || stop.innerOnly())) {
      return describeEnd(goal, finished.result());
    }
    if (stop == null) {
      return null;
    }
    if (event instanceof GoalEvent.CancelSent
        && stop.cancelSentNanos().equals(OptionalLong.of(event.nanos()))) {
      return "cancel sent " + sinceHalt(goal, stop, event) + " (" + stop.cause() + ")";
    }
    if (event instanceof GoalEvent.Outcome proof && goal.wasSent()) {
      if (stop.innerOnly() && !proof.outcome().isInDoubt()) {
        return null;
      }
      String verdict = proof.outcome().isInDoubt() ? ", stop NOT confirmed " : ", stop confirmed ";
      return proof.outcome() + verdict + sinceHalt(goal, stop, event);
    }
    return null;
  }

  private String describeEnd(GoalHandle<?, ?> goal, GoalResult<?> result) {
    if (!(result instanceof GoalResult.Failed<?> failed)) {
      return "goal succeeded";
    }
    return goal.wasReplaced() ? "goal replaced by its update" : "goal failed: " + failed.reason();
  }

  private String sinceHalt(GoalHandle<?, ?> goal, StopProgress stop, GoalEvent event) {
    Start began = halts.get(goal);
    if (began == null || began.nanos() > stop.beganNanos()) {
      began = new Start(stop.beganNanos(), /* isPause= */ false);
    }
    return String.format(
        Locale.ROOT,
        "%.1f ms after the %s",
        (event.nanos() - began.nanos()) / 1e6,
        began.isPause() ? "pause" : "halt");
  }
}
