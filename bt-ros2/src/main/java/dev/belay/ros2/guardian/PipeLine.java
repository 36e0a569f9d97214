package dev.belay.ros2.guardian;

import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.OrphanCanceller.Orphan;
import java.time.Duration;
import java.util.Optional;

/** One line on the guardian's standard input. It answers each ping with {@link #ANSWER}. */
sealed interface PipeLine {
  String ANSWER = "belay-guardian: reading";

  String text();

  /** The action's name is a valid ROS name, so it holds no white space. */
  record Watch(Orphan goal) implements PipeLine {
    @Override
    public String text() {
      return "watch " + goal.id() + " " + goal.stopTimeout().toNanos() + " " + goal.action() + " .";
    }
  }

  record Unwatch(GoalId id) implements PipeLine {
    @Override
    public String text() {
      return "unwatch " + id + " .";
    }
  }

  record Ping() implements PipeLine {
    @Override
    public String text() {
      return "ping .";
    }
  }

  /** A line without its final dot was cut short by the writer's death, and means nothing. */
  static Optional<PipeLine> parse(String text) {
    if (!text.endsWith(" .")) {
      return Optional.empty();
    }
    String[] words = text.split(" ", -1);
    return Optional.of(
        switch (words[0]) {
          case "watch" ->
              new Watch(
                  new Orphan(
                      words[3],
                      GoalId.parse(words[1]),
                      Duration.ofNanos(Long.parseLong(words[2]))));
          case "unwatch" -> new Unwatch(GoalId.parse(words[1]));
          default -> new Ping();
        });
  }
}
