package dev.belay.it.ros;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.it.support.Await;
import dev.belay.it.support.ChildProcess;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** The base's process, and what it has seen since its last reset: its motion and every goal. */
final class Base {
  record Pose(double x, double y, double yaw) {
    double distanceTo(double otherX, double otherY) {
      return Math.hypot(x - otherX, y - otherY);
    }
  }

  record Goal(String action, String id, String state) {
    boolean isLive() {
      return Set.of("UNKNOWN", "ACCEPTED", "EXECUTING", "CANCELING").contains(state);
    }
  }

  /** How long nothing must happen before a test believes that nothing will. */
  private static final Duration WATCH = Duration.ofMillis(1500);

  /** A server sends a goal's result just before its status and its zero velocity. */
  private static final Duration GRACE = Duration.ofMillis(200);

  private final ChildProcess process;

  // Guarded by this.
  private final Map<String, Goal> goals = new LinkedHashMap<>();
  private final Map<String, Integer> counts = new HashMap<>();
  private final Set<String> heard = new HashSet<>();
  private Pose pose = new Pose(0, 0, 0);
  private boolean moving;
  private boolean moved;
  private Instant changed = Instant.EPOCH;
  private String change = "";

  Base(Host host, List<String> actions) throws IOException {
    process = host.start("base", BaseProgram.build(), actions);
    process.follow(this::read);
    process.await("^ready$");
  }

  private synchronized void read(String line) {
    String[] words = line.split(" ", -1);
    switch (words[0]) {
      case "hears" -> heard.add(words[1]);
      case "pose" ->
          pose =
              new Pose(
                  Double.parseDouble(words[1]),
                  Double.parseDouble(words[2]),
                  Double.parseDouble(words[3]));
      case "moving", "still" -> {
        moving = words[0].equals("moving");
        moved |= moving;
        noteChange(words[1], line);
      }
      case "goal" -> {
        goals.put(words[3], new Goal(words[2], words[3], words[4]));
        counts.merge(words[2] + " " + words[4], 1, Integer::sum);
        noteChange(words[1], line);
      }
      default -> {}
    }
  }

  private void noteChange(String nanos, String line) {
    Instant sent = Instant.ofEpochSecond(0, Long.parseLong(nanos));
    if (sent.isAfter(changed)) {
      changed = sent;
      change = line;
    }
  }

  /** Has the base carry out one of the commands that {@code main.cpp} lists. */
  void command(String command) {
    process.send(command);
    process.await("^done " + Pattern.quote(command) + "$");
  }

  boolean hears(List<String> actions) {
    command("heard");
    synchronized (this) {
      return heard.containsAll(actions);
    }
  }

  /** Ends whatever goals are left, puts the base at the origin, and forgets what it has seen. */
  void reset() {
    Await.until(
        "the goals that were left have ended",
        () -> {
          if (liveGoals().isEmpty()) {
            return true;
          }
          command("cancel");
          Timed.pause(Duration.ofMillis(500));
          return false;
        });
    command("reset");
    synchronized (this) {
      goals.clear();
      counts.clear();
      moved = false;
    }
  }

  synchronized Pose pose() {
    return pose;
  }

  synchronized boolean isMoving() {
    return moving;
  }

  synchronized List<Goal> goals(String action) {
    return goals.values().stream().filter(goal -> goal.action().equals(action)).toList();
  }

  private synchronized List<Goal> liveGoals() {
    return goals.values().stream().filter(Goal::isLive).toList();
  }

  /** How many of an action's goals were seen to enter a state. */
  synchronized int count(String action, String state) {
    return counts.getOrDefault(action + " " + state, 0);
  }

  /** Hands over each line that the process has printed, and will print. */
  void follow(Consumer<String> follower) {
    process.follow(follower);
  }

  List<String> lines() {
    return process.lines();
  }

  /**
   * Checks that the base was still and no goal was live at a past moment, and that this lasts. It
   * goes by the times at which the servers sent their messages, so a slow base changes nothing.
   */
  void assertAtRestSince(Instant moment, String what) {
    Timed.pause(WATCH);
    synchronized (this) {
      assertThat(liveGoals()).as("live goals after %s", what).isEmpty();
      assertThat(moving).as("whether the base moves after %s", what).isFalse();
      assertThat(Duration.between(moment, changed))
          .as("time from when %s to \"%s\"", what, change)
          .isLessThan(GRACE);
    }
  }

  /** Checks that no server has had a goal, and that the base has never moved. */
  void assertUntouched() {
    Timed.pause(WATCH);
    synchronized (this) {
      assertThat(goals.values()).as("goals").isEmpty();
      assertThat(moved).as("whether the base moved").isFalse();
    }
  }
}
