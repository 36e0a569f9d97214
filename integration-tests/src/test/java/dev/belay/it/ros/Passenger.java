package dev.belay.it.ros;

import dev.belay.it.support.Await;
import java.util.Optional;

/** The base's rclcpp client of the navigator. */
final class Passenger {
  record Result(String state, int errorCode, int recoveries) {}

  private final Base base;
  private int goals;

  Passenger(Base base) {
    this.base = base;
  }

  /** Returns the goal's number. */
  int go(double x, double y) {
    base.command("go " + x + " " + y);
    return ++goals;
  }

  /** Returns the goal's number. */
  int tour(double viaX, double viaY, double x, double y) {
    base.command("tour " + viaX + " " + viaY + " " + x + " " + y);
    return ++goals;
  }

  /** Publishes a {@code goal_pose}, which has no result. */
  void point(double x, double y) {
    base.command("point " + x + " " + y);
  }

  void cancel() {
    base.command("leave");
  }

  Result resultOf(int goal) {
    // Six recoveries can outlast one wait, but each shows as a goal.
    while (last("result " + goal).isEmpty()) {
      int seen = base.lines().size();
      Await.until(
          "goal " + goal + " goes on",
          () -> base.lines().size() > seen || last("result " + goal).isPresent());
    }
    String[] words = last("result " + goal).orElseThrow();
    return new Result(words[2], Integer.parseInt(words[3]), Integer.parseInt(words[4]));
  }

  /**
   * From the last goal or cancel to the last {@code moving} or {@code still}, by their senders'
   * clocks.
   */
  long nanosUntil(String motion) {
    return Long.parseLong(last(motion).orElseThrow()[1])
        - Long.parseLong(last("asked").orElseThrow()[1]);
  }

  private Optional<String[]> last(String start) {
    return base.lines().stream()
        .filter(line -> line.startsWith(start + " "))
        .reduce((a, b) -> b)
        .map(line -> line.split(" ", -1));
  }
}
