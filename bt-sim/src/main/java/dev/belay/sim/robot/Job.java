package dev.belay.sim.robot;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The work of one goal. */
@FunctionalInterface
interface Job<F> {
  /** Works for one short time step. Returns null while work remains. */
  @Nullable Ending step(double seconds);

  /** What to tell the client now, if anything. */
  default @Nullable F feedback() {
    return null;
  }

  /** Called when the server gives up this job's goal. */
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
