package dev.belay.it.simulation;

import dev.belay.core.Cleanup;
import java.time.Duration;

/** The cleanup that one run of a {@code TryFinally}'s work is owed, from the end of that work. */
final class CleanupRun {
  final CleanupRules.Site site;
  final Cleanup.Cause cause;
  final Duration workBeganAt;

  Duration startedAt;
  Duration endedAt;
  boolean finished;

  private Duration used = Duration.ZERO;

  /** Null while its time stands still. */
  private Duration countedUpTo;

  CleanupRun(CleanupRules.Site site, Cleanup.Cause cause, Duration workBeganAt) {
    this.site = site;
    this.cause = cause;
    this.workBeganAt = workBeganAt;
  }

  boolean isPaused() {
    return endedAt == null && site.cleanup.isPaused();
  }

  /** Counts the time up to now, and on from now. */
  boolean isOutOfTime(Duration now) {
    used = countedUpTo == null ? used : used.plus(now.minus(countedUpTo));
    countedUpTo = now;
    return used.compareTo(site.timeout) >= 0;
  }

  void stopTime(Duration now) {
    isOutOfTime(now);
    countedUpTo = null;
  }
}
