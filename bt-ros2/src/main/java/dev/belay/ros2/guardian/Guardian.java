package dev.belay.ros2.guardian;

import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.Guard;
import dev.belay.ros2.action.Guard.Orphan;
import dev.belay.ros2.internal.Daemons;
import dev.belay.ros2.transport.TransportOptions;
import dev.belay.ros2.transport.TransportProvider;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a second process running that cancels this one's goals if it dies. Hand it to the ROS
 * context's builder, and the context closes it.
 *
 * <p>The guardian runs on this JVM's class path, outside its process group. Each goal's id is in
 * its pipe before the goal leaves. One that dies, or reads nothing for two seconds once it has
 * started, is replaced.
 */
public final class Guardian implements Guard {
  private static final Logger LOG = LoggerFactory.getLogger(Guardian.class);
  private static final long CHECK_MILLIS = 500;

  // Checks are counted, not timed, so that a pause of this process is not blamed on the guardian.
  private static final int PATIENCE = 4;
  private static final int PATIENCE_AT_START = 60;
  private static final long LONGEST_RESTART_PAUSE_MILLIS = 10_000;

  private final GuardianCommand command;
  private final CountDownLatch closed = new CountDownLatch(1);
  private final Map<GoalId, Orphan> goals = new LinkedHashMap<>();
  private volatile GuardianProcess process;

  private Guardian(GuardianCommand command, GuardianProcess process) {
    this.command = command;
    this.process = process;
  }

  /**
   * Starts a guardian, without waiting for it.
   *
   * @param transport the name of a {@link TransportProvider}
   * @param options those that this process's transport was opened with
   * @throws UncheckedIOException if no process can be started, or Belay was loaded from nested jars
   */
  public static Guardian start(String transport, TransportOptions options) {
    GuardianCommand command = new GuardianCommand(transport, options);
    Guardian guardian;
    try {
      guardian = new Guardian(command, GuardianProcess.start(command));
    } catch (IOException e) {
      throw new UncheckedIOException("the guardian cannot be started: " + e.getMessage(), e);
    }
    Daemons.start("guardian-keeper", guardian::keep);
    Daemons.start("guardian-watchdog", guardian::killWhenDeaf);
    return guardian;
  }

  /** The id of the process that is on guard now. */
  public long pid() {
    return process.pid();
  }

  @Override
  public synchronized void watch(Orphan orphan) {
    goals.put(orphan.id(), orphan);
    process.write(new PipeLine.Watch(orphan));
  }

  @Override
  public synchronized void unwatch(GoalId goal) {
    if (goals.remove(goal) != null) {
      process.write(new PipeLine.Unwatch(goal));
    }
  }

  /** Pings the guardian, and replaces it when it has died. */
  private void keep() {
    long pause = 0;
    while (true) {
      GuardianProcess current = process;
      do {
        current.write(new PipeLine.Ping());
      } while (!await(current.gone(), CHECK_MILLIS) && closed.getCount() > 0);
      // One that never got as far as reading will probably fail again.
      pause =
          current.wasReady() ? 0 : Math.min(2 * pause + CHECK_MILLIS, LONGEST_RESTART_PAUSE_MILLIS);
      if (await(closed, pause)) {
        return;
      }
      LOG.warn(
          "the guardian (process {}) died or stopped reading; starting another", current.pid());
      current.kill();
      current.leaveAlone();
      replace();
    }
  }

  private synchronized void replace() {
    if (closed.getCount() == 0) {
      return;
    }
    try {
      process = GuardianProcess.start(command);
      goals.values().forEach(goal -> process.write(new PipeLine.Watch(goal)));
    } catch (IOException e) {
      LOG.error("no guardian can be started: {}", e.getMessage());
    }
  }

  /** A full pipe blocks its writers, so the thread that kills a deaf guardian never writes. */
  private void killWhenDeaf() {
    while (!await(closed, CHECK_MILLIS)) {
      GuardianProcess current = process;
      if (current.countCheck() >= (current.wasReady() ? PATIENCE : PATIENCE_AT_START)) {
        current.kill();
      }
    }
  }

  private static boolean await(CountDownLatch event, long millis) {
    try {
      return event.await(millis, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      // These threads are the guardian's own, and end only when it is closed.
      return false;
    }
  }

  /**
   * Ends the guardian. If goals are left whose end is not proved, it is left to try for another
   * {@code stop_timeout}, and then exits by itself.
   */
  @Override
  public synchronized void close() {
    closed.countDown();
    if (goals.isEmpty()) {
      process.kill();
    }
    process.leaveAlone();
  }
}
