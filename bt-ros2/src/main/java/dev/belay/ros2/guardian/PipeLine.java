package dev.belay.ros2.guardian;

import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.Guard.Orphan;
import dev.belay.ros2.action.InnerActions;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** One line on the guardian's standard input. It answers each ping with {@link #ANSWER}. */
sealed interface PipeLine {
  String ANSWER = "belay-guardian: reading";

  String text();

  /** Valid ROS names hold no white space and no comma. */
  record Watch(Orphan goal) implements PipeLine {
    @Override
    public String text() {
      return String.join(
          " ",
          "watch",
          goal.id().toString(),
          Long.toString(goal.stopTimeout().toNanos()),
          goal.action(),
          String.join(",", goal.innerActions().actions()),
          String.join(",", goal.innerActions().siblings()),
          String.join(",", goal.spared().stream().map(GoalId::toString).toList()),
          ".");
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

  private static List<String> items(String word) {
    return word.isEmpty() ? List.of() : List.of(word.split(",", -1));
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
                      Duration.ofNanos(Long.parseLong(words[2])),
                      new InnerActions(items(words[4]), items(words[5])),
                      items(words[6]).stream().map(GoalId::parse).collect(Collectors.toSet())));
          case "unwatch" -> new Unwatch(GoalId.parse(words[1]));
          default -> new Ping();
        });
  }
}
