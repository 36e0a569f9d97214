package dev.belay.core;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Lets one thread at a time work on a tree, and hands the halts that others ask for to that thread.
 * A thread cannot leave while a halt is owed, so none is lost.
 */
final class Turnstile {
  /** How a request for a halt came out. */
  enum Outcome {
    /** The halt is over. */
    DONE,
    /** The thread that has the tree will halt it. */
    PENDING,
    /** The caller now has the tree, and must halt it and leave. */
    ENTERED
  }

  private @Nullable Thread owner;
  private boolean ticking;
  private volatile long requested;
  private long begun;
  private long served;

  /** Takes the tree in order to tick it, after any halt that another thread is doing. */
  synchronized void enter() {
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
  synchronized boolean tryLeave() {
    if (isHaltOwed()) {
      return false;
    }
    leave();
    return true;
  }

  synchronized void leave() {
    owner = null;
    ticking = false;
    notifyAll();
  }

  synchronized boolean isInside() {
    return Thread.currentThread().equals(owner);
  }

  /** Asks for a halt, and returns the ticket to wait with. */
  synchronized long request() {
    long ticket = requested + 1;
    requested = ticket;
    return ticket;
  }

  /** For the owner only. */
  boolean isHaltOwed() {
    return requested != begun;
  }

  synchronized void haltBegins() {
    begun = requested;
  }

  synchronized void haltEnded() {
    served = begun;
    notifyAll();
  }

  /** Waits for the halt to begin, and then for {@code graceNanos} more for it to end. */
  synchronized Outcome await(long ticket, long timeoutNanos, long graceNanos) {
    long start = System.nanoTime();
    boolean interrupted = false;
    try {
      while (served < ticket) {
        if (owner == null) {
          owner = Thread.currentThread();
          return Outcome.ENTERED;
        }
        long left = timeoutNanos + (begun >= ticket ? graceNanos : 0) - (System.nanoTime() - start);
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
