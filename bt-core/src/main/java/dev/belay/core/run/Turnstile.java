package dev.belay.core.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Lets one thread at a time work on a tree, and hands the halts that others ask for to that thread.
 * A thread cannot leave while a halt is owed, so none is lost.
 */
public final class Turnstile {
  /** How a request for a halt came out. */
  public enum Outcome {
    /** The halt is over. */
    DONE,
    /** The thread that has the tree will halt it. */
    PENDING,
    /** The caller now has the tree, and must halt it and leave. */
    ENTERED
  }

  /** A halt that one or more threads have asked for. */
  public static final class Request {
    private Stage stage = Stage.OWED;

    private Request() {}
  }

  private enum Stage {
    OWED,
    BEGUN,
    SERVED
  }

  private @Nullable Thread owner;
  private boolean ticking;
  private volatile @Nullable Request owed;
  private final List<Request> begun = new ArrayList<>();

  /** Takes the tree in order to tick it, after any halt that another thread is doing. */
  public synchronized void enter() {
    boolean interrupted = false;
    try {
      while (owner != null) {
        if (ticking || isInside()) {
          throw new IllegalStateException("the tree is already being ticked");
        }
        interrupted |= pause(Long.MAX_VALUE);
      }
    } finally {
      restore(interrupted);
    }
    owner = Thread.currentThread();
    ticking = true;
  }

  /** Gives the tree up, unless a halt is owed. */
  public synchronized boolean tryLeave() {
    if (isHaltOwed()) {
      return false;
    }
    leave();
    return true;
  }

  public synchronized void leave() {
    owner = null;
    ticking = false;
    notifyAll();
  }

  public synchronized boolean isInside() {
    return Thread.currentThread().equals(owner);
  }

  /** Asks for a halt. Requests that come before it begins are merged. */
  public synchronized Request request() {
    Request request = Objects.requireNonNullElseGet(owed, Request::new);
    owed = request;
    return request;
  }

  /** For the owner only. */
  public boolean isHaltOwed() {
    return owed != null;
  }

  public synchronized void haltBegins() {
    Request request = owed;
    if (request != null) {
      request.stage = Stage.BEGUN;
      begun.add(request);
      owed = null;
    }
  }

  public synchronized void haltEnded() {
    begun.forEach(request -> request.stage = Stage.SERVED);
    begun.clear();
    notifyAll();
  }

  /** Waits for the halt to begin, and then for {@code graceNanos} more for it to end. */
  public synchronized Outcome await(Request request, long timeoutNanos, long graceNanos) {
    long start = System.nanoTime();
    boolean interrupted = false;
    try {
      while (request.stage != Stage.SERVED) {
        if (owner == null) {
          owner = Thread.currentThread();
          return Outcome.ENTERED;
        }
        long left =
            timeoutNanos
                + (request.stage == Stage.BEGUN ? graceNanos : 0)
                - (System.nanoTime() - start);
        if (left <= 0) {
          return Outcome.PENDING;
        }
        interrupted |= pause(left);
      }
      return Outcome.DONE;
    } finally {
      restore(interrupted);
    }
  }

  /** Returns whether the wait was interrupted. */
  private boolean pause(long nanos) {
    try {
      TimeUnit.NANOSECONDS.timedWait(this, nanos);
      return false;
    } catch (InterruptedException e) {
      return true;
    }
  }

  private static void restore(boolean interrupted) {
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
