package dev.belay.ros2.action;

import java.time.Duration;

/**
 * The time for which a sender's goals may run without a sign that it is watching them. Thread-safe.
 */
public interface Lease {
  /** How long each renewal lasts. */
  Duration length();

  /** When the lease expires unless it is renewed, on the context's monotonic clock. */
  long deadline();

  /** Why it was not renewed, for a user. */
  String describeLapse();
}
