package dev.belay.ros2.guardian;

import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.Guard;
import dev.belay.ros2.action.Guard.Standing;
import dev.belay.ros2.guardian.PipeLine.Verb;
import dev.belay.ros2.internal.Alarms;
import dev.belay.ros2.supervision.OrphanJson;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What one context has told the guardian, so that a new guardian can be told the same, and what the
 * guardian has answered.
 */
final class Membership {
  private static final Logger LOG = LoggerFactory.getLogger(Guardian.class);

  /** For a JVM to start on a busy computer, and to discover a server on a bad link. */
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final GuardianKeeper keeper;
  private final int number;
  private final String graph;
  private final Runnable changed;
  private final Set<String> reached = ConcurrentHashMap.newKeySet();
  private volatile boolean joined;
  private volatile @Nullable String failure;

  // Guarded by the keeper.
  private final Set<String> actions = new LinkedHashSet<>();
  private final Map<GoalId, String> goals = new LinkedHashMap<>();

  Membership(GuardianKeeper keeper, int number, String graph, Runnable changed) {
    this.keeper = keeper;
    this.number = number;
    this.graph = graph;
    this.changed = changed;
  }

  int number() {
    return number;
  }

  boolean hasJoined() {
    return joined;
  }

  boolean hasFailed() {
    return failure != null;
  }

  boolean hasGoals() {
    return !goals.isEmpty();
  }

  private void write(Verb verb, String text) {
    keeper.write(new PipeLine(verb, number, text));
  }

  void tellAll() {
    write(Verb.JOIN, graph);
    goals.values().forEach(goal -> write(Verb.WATCH, goal));
    actions.forEach(action -> write(Verb.PREPARE, action));
  }

  void prepare(String action) {
    synchronized (keeper) {
      if (actions.add(action)) {
        write(Verb.PREPARE, action);
      }
    }
  }

  void watch(Guard.Orphan goal) {
    String json = OrphanJson.write(goal).toString();
    synchronized (keeper) {
      goals.put(goal.id(), json);
      write(Verb.WATCH, json);
    }
  }

  void unwatch(GoalId goal) {
    synchronized (keeper) {
      if (goals.remove(goal) != null) {
        write(Verb.UNWATCH, goal.toString());
      }
    }
  }

  void renew() {
    write(Verb.RENEW, "");
  }

  Standing standing(String action) {
    String why = failure;
    if (why != null) {
      return new Standing.Refused("the guardian cannot start: " + why);
    }
    return reached.contains(action)
        ? new Standing.Covered()
        : new Standing.Pending(
            joined
                ? "the guardian has not found the action's server"
                : "the guardian has not started",
            PATIENCE);
  }

  void hear(PipeLine answer) {
    switch (answer.verb()) {
      case JOINED -> {
        joined = true;
        failure = null;
      }
      case REACHES -> reached.add(answer.text());
      default -> fail(answer.text());
    }
    changed.run();
  }

  void guardianEnded(String how) {
    reached.clear();
    if (!joined) {
      fail(how);
    }
    joined = false;
  }

  void fail(String why) {
    boolean isNews = !why.equals(failure);
    failure = why;
    changed.run();
    if (isNews) {
      Alarms.raise(LOG, "the guardian cannot start, so goals fail: " + why);
    }
  }
}
