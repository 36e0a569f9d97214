package dev.belay.transport.rcl;

import java.time.Duration;
import java.util.Set;

/** Decides from repeated looks whether an endpoint has a peer, and whether its peers changed. */
final class Presence {
  private final long graceNanos;
  private Set<String> remotes = Set.of();
  private long emptySince;
  private boolean present;

  /** The other end has left only when it was missing throughout {@code grace}. */
  Presence(Duration grace) {
    this.graceNanos = grace.toNanos();
  }

  /** Takes a look made at {@code now}, and returns whether listeners should hear of it. */
  boolean observe(Set<String> seen, long now) {
    boolean differs = !seen.equals(remotes);
    remotes = seen;
    if (!seen.isEmpty()) {
      present = true;
      return differs;
    }
    if (differs) {
      emptySince = now;
    }
    if (present && now - emptySince >= graceNanos) {
      present = false;
      return true;
    }
    return false;
  }

  boolean present() {
    return present;
  }
}
