package dev.belay.mission.operator;

import java.util.List;

/**
 * Where one mission stands.
 *
 * @param id that of its {@code ExecuteTree} goal, or else a number that counts the node's missions
 * @param detail why it waits, is stuck or is in doubt, or how it ended; else empty
 * @param leaves the paths of its leaves that are running or paused
 */
public record MissionStatus(
    String id, String tree, State state, String detail, List<String> leaves) {
  private static final int SHORT_ID = 8;

  /** The last three states are final. */
  public enum State {
    /** It has not had its first tick. */
    WAITING,
    RUNNING,
    PAUSED,
    /** No tick has ended for a lease. */
    STUCK,
    /** Its cleanups are running, or its goals are stopping. */
    STOPPING,
    /** Its tree has ended, and one of its goals may still be running. */
    IN_DOUBT,
    SUCCEEDED,
    CANCELED,
    ABORTED;

    public boolean hasEnded() {
      return this == SUCCEEDED || this == CANCELED || this == ABORTED;
    }
  }

  public MissionStatus {
    leaves = List.copyOf(leaves);
  }

  /** The tree, and as much of the id as Belay's log shows. */
  public String name() {
    return tree + " (" + id.substring(0, Math.min(id.length(), SHORT_ID)) + ")";
  }

  /** One line for a user. */
  @Override
  public String toString() {
    String more = detail.isEmpty() ? String.join(", ", leaves) : detail;
    return name() + " " + state + (more.isEmpty() ? "" : ": " + more);
  }
}
