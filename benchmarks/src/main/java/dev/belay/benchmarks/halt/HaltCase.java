package dev.belay.benchmarks.halt;

/**
 * A halt to measure.
 *
 * @param stopMillis how long each goal needs to stop
 */
record HaltCase(String title, int goals, int stopMillis, Twist twist) {
  enum Twist {
    NONE,
    REACTIVE_PARENTS,
    FROZEN_SERVER,
    FAST_FEEDBACK
  }

  /** The same code paths, with goals that stop at once. */
  HaltCase hurried() {
    return new HaltCase(title, goals, 0, twist == Twist.FROZEN_SERVER ? Twist.NONE : twist);
  }

  /** The node that starts the goals, lets them run for a time and halts them, so many times. */
  String rounds(int rounds, int runMillis, Child server) {
    String action =
        "<RosAction action_name='/bench' type='example_interfaces/action/Fibonacci' goal.order='%d'"
                .formatted(stopMillis)
            + (twist == Twist.FAST_FEEDBACK ? " feedback.sequence='{so_far}'/>" : "/>");
    String signal =
        twist == Twist.FROZEN_SERVER
            ? "<Sleep msec='10'/><Signal signal='$' pid='"
                + server.handle().pid()
                + "'/><Sleep msec='10'/>"
            : "";
    String trigger =
        "<Sequence><AwaitGoals goals='%d'/><Sleep msec='%d'/>%s<Script code='go := false'/></Sequence>"
            .formatted(goals, runMillis, signal.replace("$", "STOP"));
    String reactive =
        "<ForceSuccess><ReactiveSequence><ScriptCondition code='go'/>%s</ReactiveSequence></ForceSuccess>"
            .formatted(action);
    String parallel =
        twist == Twist.REACTIVE_PARENTS
            ? "<Parallel>" + trigger + reactive.repeat(goals)
            : "<Parallel success_count='1'>" + trigger + action.repeat(goals);
    return """
        <Repeat num_cycles='%d'><Sequence>
          <Script code='go := true'/>%s</Parallel>%s<WaitForGoalsToStop/><Sleep msec='5'/>
        </Sequence></Repeat>
        """
        .formatted(rounds, parallel, signal.replace("$", "CONT"));
  }
}
