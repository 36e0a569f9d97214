package dev.belay.ros2.internal;

import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Belay's own threads. None holds up the JVM's exit, they still run during shutdown hooks, and none
 * dies unnoticed.
 */
public final class Daemons {
  private static final Logger LOG = LoggerFactory.getLogger(Daemons.class);
  private static final long PAUSE_NANOS = 100_000_000;
  private static final int MOST_TRIES = 600;

  private static final class Daemon extends Thread {
    Daemon(String name, Runnable work) {
      super(work, "belay-" + name);
      setDaemon(true);
      setUncaughtExceptionHandler((thread, failure) -> Alarms.reportFailure(LOG, failure));
    }
  }

  static {
    // Once memory has run out, it is too late to load the class that reports it.
    Alarms.prepare();
  }

  private Daemons() {}

  /** Makes threads called {@code belay-NAME}. */
  public static ThreadFactory named(String name) {
    return work -> new Daemon(name, work);
  }

  /** Starts one such thread. */
  public static Thread start(String name, Runnable work) {
    Thread thread = new Daemon(name, work);
    thread.start();
    return thread;
  }

  /** Runs work in order on one such thread, which is there only while it is needed. */
  public static Executor serial(String name) {
    return new ThreadPoolExecutor(
        0, 1, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), named(name));
  }

  /** Starts a thread that begins its loop again after any failure, until the loop returns. */
  public static Thread keepRunning(String name, Runnable loop) {
    return start(
        name,
        () -> {
          while (!attempt(loop)) {
            LockSupport.parkNanos(PAUSE_NANOS);
          }
        });
  }

  /** Runs work, and reports whatever it throws. Returns whether it ended normally. */
  public static boolean attempt(Runnable work) {
    try {
      work.run();
      return true;
    } catch (Throwable failure) {
      Alarms.reportFailure(LOG, failure);
      return false;
    }
  }

  /**
   * As {@link #attempt}, but tries again while memory has run out, since a timer's work sets the
   * next timer.
   */
  public static void insist(Runnable work) {
    for (int tries = 0; tries < MOST_TRIES; tries++) {
      try {
        work.run();
        return;
      } catch (OutOfMemoryError failure) {
        Alarms.reportFailure(LOG, failure);
        LockSupport.parkNanos(PAUSE_NANOS);
      } catch (Throwable failure) {
        Alarms.reportFailure(LOG, failure);
        return;
      }
    }
  }

  /** Whether the caller is on one of these threads. */
  public static boolean isCurrent() {
    return Thread.currentThread() instanceof Daemon;
  }
}
