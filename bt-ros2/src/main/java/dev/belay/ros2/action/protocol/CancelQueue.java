package dev.belay.ros2.action.protocol;

import static dev.belay.ros2.action.protocol.Nanos.MILLI;
import static dev.belay.ros2.action.protocol.Nanos.NEVER;
import static dev.belay.ros2.action.protocol.Nanos.SECOND;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Gets cancels through a server's request queue, which silently keeps only the last 10.
 *
 * <p>At most 8 goals have a cancel unanswered. If no answer comes, all of them are sent again
 * together, so the newest 8 requests in the queue are always one for each goal, and a retry pushes
 * none of them out.
 */
final class CancelQueue {
  private static final int WINDOW = 8;

  /** Repeats never fill the queue, so that a first cancel does not have to wait for them. */
  private static final int WINDOW_FOR_REPEATS = 4;

  private static final long FIRST_SILENCE = 100 * MILLI;
  private static final long LONGEST_SILENCE = SECOND;

  private final Set<FollowedGoal> firsts = new LinkedHashSet<>();
  private final Set<FollowedGoal> repeats = new LinkedHashSet<>();
  private final Map<FollowedGoal, Long> unansweredSince = new LinkedHashMap<>();
  private final Consumer<Command> out;
  private long silence = FIRST_SILENCE;

  CancelQueue(Consumer<Command> out) {
    this.out = out;
  }

  /** Brings the queue in line with what a goal needs. Returns when to come back. */
  long update(FollowedGoal goal, long now) {
    if (!goal.needsCancel()) {
      remove(goal);
    } else if (!unansweredSince.containsKey(goal)) {
      if (goal.cancels.dueAt() > now && goal.cancels.dueAt() != NEVER) {
        return goal.cancels.dueAt();
      }
      (goal.needsFirstCancel() ? firsts : repeats).add(goal);
    }
    return NEVER;
  }

  void remove(FollowedGoal goal) {
    firsts.remove(goal);
    repeats.remove(goal);
    unansweredSince.remove(goal);
  }

  void answered(FollowedGoal goal) {
    remove(goal);
    silence = FIRST_SILENCE;
  }

  /** The servers changed, so what was sent may have reached none of them. */
  void resendAll(long now) {
    silence = FIRST_SILENCE;
    unansweredSince.replaceAll((goal, since) -> now - FIRST_SILENCE);
  }

  boolean holdsFirstCancel() {
    return !firsts.isEmpty();
  }

  /** Sends what may be sent. Returns when to come back. */
  long flush(long now) {
    if (now >= resendAt()) {
      List<FollowedGoal> unanswered = new ArrayList<>(unansweredSince.keySet());
      unansweredSince.clear();
      if (silence == LONGEST_SILENCE && !(firsts.isEmpty() && repeats.isEmpty())) {
        // Perhaps only the replies are lost, so the other goals get their turn.
        repeats.addAll(unanswered);
      } else {
        unanswered.forEach(goal -> send(goal, now));
      }
      silence = Math.min(2 * silence, LONGEST_SILENCE);
    }
    fill(firsts, WINDOW, now);
    fill(repeats, WINDOW_FOR_REPEATS, now);
    return resendAt();
  }

  private long resendAt() {
    return unansweredSince.isEmpty() ? NEVER : unansweredSince.values().iterator().next() + silence;
  }

  private void fill(Set<FollowedGoal> line, int window, long now) {
    Iterator<FollowedGoal> waiting = line.iterator();
    while (waiting.hasNext() && unansweredSince.size() < window) {
      send(waiting.next(), now);
      waiting.remove();
    }
  }

  private void send(FollowedGoal goal, long now) {
    goal.cancels.markSent();
    unansweredSince.put(goal, now);
    out.accept(new Command.SendCancel(goal.id));
  }
}
