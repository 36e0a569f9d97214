package dev.belay.cli.progress;

import dev.belay.core.HaltCause;
import dev.belay.core.Node;
import dev.belay.core.TreeObserver;
import dev.belay.core.time.SteadyClock;
import dev.belay.ros2.RosActionNode;
import dev.belay.ros2.action.GoalEvent;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.GoalObserver;
import dev.belay.ros2.action.GoalResult;
import dev.belay.ros2.action.Sender;
import dev.belay.ros2.action.StopProgress;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Tells of each goal's life, with the measured times from a halt to its cancel and to its stop. */
public final class Progress implements GoalObserver, TreeObserver {
  /** When the halt of a goal's node began, which is before that goal's own turn came. */
  private record Halt(GoalHandle<?, ?> goal, long nanos) {}

  private final Consumer<String> lines;
  private final SteadyClock clock;
  private final long start;

  private final Queue<Halt> newHalts = new ConcurrentLinkedQueue<>();

  // Only the thread that tells of goals uses these.
  private final Map<GoalHandle<?, ?>, Long> halts = new WeakHashMap<>();

  /** Each sender's latest goal. */
  private final Map<Sender, GoalId> latest = new WeakHashMap<>();

  public Progress(Consumer<String> lines, SteadyClock clock) {
    this.lines = lines;
    this.clock = clock;
    this.start = clock.nanos();
  }

  /** Prints a line with the time since the start. */
  public void say(String text) {
    say(clock.nanos(), text);
  }

  private void say(long nanos, String text) {
    lines.accept(String.format(Locale.ROOT, "%7.3f s  %s", (nanos - start) / 1e9, text));
  }

  @Override
  public void onHalt(Node node, HaltCause cause, int order) {
    // The cancel has not left yet, so nothing is formatted or printed here.
    if (node instanceof RosActionNode<?, ?, ?> action) {
      Optional<? extends GoalHandle<?, ?>> goal = action.lastGoal();
      if (goal.isPresent()) {
        newHalts.add(new Halt(goal.get(), cause.startNanos()));
      }
    }
  }

  @Override
  public void onGoalEvent(GoalHandle<?, ?> goal, GoalEvent event) {
    for (Halt halt; (halt = newHalts.poll()) != null; ) {
      halts.put(halt.goal(), halt.nanos());
    }
    String news = describe(goal, event, goal.stopProgress().orElse(null));
    if (news != null) {
      say(event.nanos(), goal.options().sender().label() + ": " + news);
    }
  }

  private @Nullable String describe(
      GoalHandle<?, ?> goal, GoalEvent event, @Nullable StopProgress stop) {
    if (event instanceof GoalEvent.Sent) {
      // A put alone would keep the equal key of an earlier run, which may be collected.
      latest.remove(goal.options().sender());
      latest.put(goal.options().sender(), goal.id());
      return "goal sent to " + goal.action();
    }
    if (event instanceof GoalEvent.Finished finished
        && (stop == null || stop.beganNanos() > event.nanos())) {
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
      String verdict = proof.outcome().isInDoubt() ? ", stop NOT confirmed " : ", stop confirmed ";
      return proof.outcome() + verdict + sinceHalt(goal, stop, event);
    }
    return null;
  }

  private String describeEnd(GoalHandle<?, ?> goal, GoalResult<?> result) {
    if (!(result instanceof GoalResult.Failed<?> failed)) {
      return "goal succeeded";
    }
    // Servers abort the goal that an update replaces, which is no failure.
    boolean updated = !latest.getOrDefault(goal.options().sender(), goal.id()).equals(goal.id());
    return updated && failed.result().isPresent()
        ? "goal replaced by its update"
        : "goal failed: " + failed.reason();
  }

  private String sinceHalt(GoalHandle<?, ?> goal, StopProgress stop, GoalEvent event) {
    long began = Math.min(halts.getOrDefault(goal, Long.MAX_VALUE), stop.beganNanos());
    return String.format(Locale.ROOT, "%.1f ms after the halt", (event.nanos() - began) / 1e6);
  }
}
