package dev.belay.sim.robot;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The work of one goal. */
@FunctionalInterface
interface Job<F> {
  /** Does the work of a short time. Returns null while there is more. */
  @Nullable Ending step(double seconds);

  /** What to tell the client now, if anything. */
  default @Nullable F feedback() {
    return null;
  }

  /** Its goal was given up. */
  default void abandon() {}

  /** Work that reports its progress. */
  static <F> Job<F> of(Job<Void> work, Supplier<F> progress) {
    return new Job<>() {
      @Override
      public @Nullable Ending step(double seconds) {
        return work.step(seconds);
      }

      @Override
      public void abandon() {
        work.abandon();
      }

      @Override
      public F feedback() {
        return progress.get();
      }
    };
  }
}
