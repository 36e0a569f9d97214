package dev.belay.it.support;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits for what another thread or process brings about. */
public final class Await {
  /** Generous, since it passes only when a test fails. */
  public static final Duration LIMIT = Duration.ofSeconds(60);

  private Await() {}

  /** Returns once the condition holds, and fails the test if it does not within {@link #LIMIT}. */
  public static void until(String what, BooleanSupplier condition) {
    long deadline = System.nanoTime() + LIMIT.toNanos();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - deadline > 0) {
        throw new AssertionError("gave up waiting until " + what);
      }
      LockSupport.parkNanos(2_000_000);
    }
  }
}
