package dev.belay.mission.operator;

import static java.util.Objects.requireNonNull;

import dev.belay.ros2.RosContext;
import dev.belay.ros2.time.Scheduler;
import dev.belay.ros2.transport.Announcement;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Looks for the Belays on a graph. */
final class Search {
  private static final String SUFFIX = "/" + BelayStatus.TOPIC;
  private static final long POLL_NANOS = 10_000_000;

  /** Peers answer a newcomer within this time of each other. */
  private static final long QUIET_NANOS = 500_000_000;

  /** How long to wait for the status of a Belay that was found. */
  private static final long FIRST_STATUS_NANOS = 5_000_000_000L;

  private Search() {}

  /** See {@link RemoteBelay#find}. */
  static List<StatusFeed> run(RosContext ros, String where, Duration patience) {
    Scheduler clock = ros.scheduler();
    Map<Announcement, StatusFeed> found = new LinkedHashMap<>();
    long deadline = clock.nanos() + patience.toNanos();
    long foundAt = 0;
    while (!Thread.currentThread().isInterrupted()) {
      List<Announcement> seen =
          ros.transport().graph().announcements().stream()
              .filter(end -> isStatusIn(where, end))
              .toList();
      for (Announcement gone : List.copyOf(found.keySet())) {
        if (!seen.contains(gone)) {
          requireNonNull(found.remove(gone)).close();
        }
      }
      long now = clock.nanos();
      for (Announcement end : seen) {
        if (!found.containsKey(end)) {
          found.put(end, new StatusFeed(ros, nodeOf(end), end.peer()));
          foundAt = now;
        }
      }
      boolean allKnown =
          now - foundAt >= QUIET_NANOS
              || found.values().stream().anyMatch(feed -> feed.node.equals(where));
      boolean allSpoke = found.values().stream().allMatch(StatusFeed::hasSpoken);
      if (found.isEmpty()
          ? now >= deadline
          : (allKnown && allSpoke) || now - foundAt >= FIRST_STATUS_NANOS) {
        break;
      }
      clock.await(new CompletableFuture<>(), now + POLL_NANOS);
    }
    return found.values().stream().sorted(Comparator.comparing(feed -> feed.node)).toList();
  }

  private static boolean isStatusIn(String where, Announcement end) {
    return end.role() == Announcement.Role.PUBLISHER
        && end.name().endsWith(SUFFIX)
        && (where.equals("/") || (nodeOf(end) + "/").startsWith(where + "/"));
  }

  private static String nodeOf(Announcement end) {
    return end.name().substring(0, end.name().length() - SUFFIX.length());
  }
}
