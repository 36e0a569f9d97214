package dev.belay.core;

import dev.belay.core.value.Data;
import java.util.List;
import java.util.Map;

/**
 * A tree's progress between two ticks: see {@link Tree#progress}. A value that a user wrote as a
 * literal is a {@link Data.Bare} here.
 *
 * @param result RUNNING, or the root's result if only cleanups are left
 * @param nodes by UID, for the nodes that are not IDLE or remember something
 * @param blackboards the entries of each of {@link Tree#subtrees}, by key
 */
public record Progress(
    Status result, Map<Integer, Place> nodes, List<Map<String, Value>> blackboards) {
  /** A node's status, and what it has put in its {@link Memory}. */
  public record Place(Status status, Map<String, Object> memory) {}

  /** An entry's value, and how often it has been written. */
  public record Value(Object value, long writes) {}
}
