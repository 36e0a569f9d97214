package dev.belay.ros2.guardian;

import static dev.belay.ros2.action.protocol.Nanos.MILLI;
import static dev.belay.ros2.action.protocol.Nanos.SECOND;

import dev.belay.ros2.guardian.PipeLine.Verb;
import dev.belay.ros2.internal.Alarms;
import dev.belay.ros2.internal.Daemons;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps this process's one guardian running, for as long as any context has joined it. A guardian
 * that dies, or reads nothing for two seconds once it has started, is replaced.
 */
final class GuardianKeeper {
  private static final Logger LOG = LoggerFactory.getLogger(Guardian.class);
  private static final long CHECK = 500 * MILLI;

  // Checks are counted, not timed, so that a pause of this process is not blamed on the guardian.
  private static final int PATIENCE = 4;
  private static final int PATIENCE_AT_START = 60;
  private static final long LONGEST_PAUSE = 10 * SECOND;

  /** A JVM for each robot of a fleet would cost too much, so this belongs to the process. */
  private static @Nullable GuardianKeeper shared;

  private final Map<Integer, Membership> members = new ConcurrentHashMap<>();
  private volatile boolean closed;
  private volatile @Nullable GuardianProcess process;

  // Guarded by this, as is each member's record of what it has sent.
  private int lastNumber;
  private boolean goalsWereLeft;

  // Only the keeper's thread uses this.
  private long pause;

  private GuardianKeeper() {}

  /** Adds a context, and starts the guardian if it is the first. */
  static synchronized Membership join(String graph, Runnable changed) {
    if (shared == null) {
      shared = new GuardianKeeper();
      Membership first = shared.add(graph, changed);
      shared.startProcess();
      Daemons.keepRunning("guardian-keeper", shared::keep);
      Daemons.keepRunning("guardian-watchdog", shared::killWhenDeaf);
      return first;
    }
    return shared.add(graph, changed);
  }

  private synchronized Membership add(String graph, Runnable changed) {
    var member = new Membership(this, ++lastNumber, graph, changed);
    members.put(member.number(), member);
    member.tellAll();
    return member;
  }

  /**
   * Removes a context. After the last, the guardian ends, or first cancels the goals that are left.
   */
  static synchronized void leave(Membership member) {
    if (shared != null && shared.remove(member)) {
      shared = null;
    }
  }

  private synchronized boolean remove(Membership member) {
    if (!members.remove(member.number(), member)) {
      return false;
    }
    goalsWereLeft |= member.hasGoals();
    if (!members.isEmpty()) {
      write(new PipeLine(Verb.LEAVE, member.number(), ""));
      return false;
    }
    closed = true;
    GuardianProcess last = process;
    if (last != null) {
      if (!goalsWereLeft) {
        last.kill();
      }
      last.leaveAlone();
    }
    return true;
  }

  synchronized void write(PipeLine line) {
    GuardianProcess current = process;
    if (current != null) {
      current.write(line);
    }
  }

  private synchronized void startProcess() {
    if (closed) {
      return;
    }
    try {
      process = GuardianProcess.start(this::hear);
      members.values().forEach(Membership::tellAll);
    } catch (IOException e) {
      members.values().forEach(member -> member.fail(String.valueOf(e.getMessage())));
    }
  }

  /** Takes no lock, since the guardian's answers must be read while a write to it is blocked. */
  private void hear(GuardianProcess from, PipeLine answer) {
    Membership member = members.get(answer.member());
    if (member != null) {
      member.hear(answer);
      if (answer.verb() == Verb.JOINED) {
        LOG.debug("the guardian (process {}) is ready", from.pid());
      }
    }
  }

  /** Pings the guardian, and replaces it when it has died. */
  private void keep() {
    while (!closed) {
      GuardianProcess current = process;
      if (current == null) {
        LockSupport.parkNanos(pause);
        pause = Math.min(2 * pause + CHECK, LONGEST_PAUSE);
        startProcess();
        continue;
      }
      for (int check = 1; !current.hasEnded() && !closed; check++) {
        current.write(PipeLine.PING);
        if (check % PATIENCE == 0) {
          retryFailed();
        }
        current.awaitEnd(CHECK);
      }
      bury(current);
    }
  }

  private synchronized void retryFailed() {
    members.values().stream().filter(Membership::hasFailed).forEach(Membership::tellAll);
  }

  private synchronized void bury(GuardianProcess dead) {
    if (closed) {
      return;
    }
    dead.kill();
    dead.leaveAlone();
    process = null;
    // A guardian that no context has joined will probably fail again.
    if (members.values().stream().anyMatch(Membership::hasJoined)) {
      pause = 0;
      Alarms.raise(
          LOG,
          "the guardian (process " + dead.pid() + ") died or stopped reading; starting another");
    }
    members.values().forEach(member -> member.guardianEnded(dead.describeEnd()));
  }

  /**
   * A full pipe blocks its writers, so the thread that kills a guardian that does not read never
   * writes to it.
   */
  private void killWhenDeaf() {
    while (!closed) {
      LockSupport.parkNanos(CHECK);
      GuardianProcess current = process;
      if (current != null
          && !closed
          && current.countCheck() >= (current.hasAnswered() ? PATIENCE : PATIENCE_AT_START)) {
        current.kill();
      }
    }
  }
}
