package dev.belay.benchmarks.halt;

import java.util.List;

/** From the publishing of an emergency stop to the arrival of the cancel. */
final class ReactionRow implements Row {
  private static final String LATCHED = "durability='transient_local'";
  private static final int ROUNDS = 50;
  private static final int RUN_MILLIS = 20;
  private static final int FIRST_RUN_MILLIS = 1_000;

  /** HotSpot compiles a method after some 250 calls. */
  private static final int WARMING_ROUNDS = 400;

  private static final int WARMING_RUN_MILLIS = 2;
  private static final int FLOOR_WARMING_ROUNDS = 5;

  private final int tickMillis;
  private final Samples floor = new Samples();
  private final Samples warm = new Samples();
  private final Samples first = new Samples();

  ReactionRow(int tickMillis) {
    this.tickMillis = tickMillis;
  }

  @Override
  public String title() {
    return "Emergency stop, with a tick each " + tickMillis + " ms";
  }

  @Override
  public void takeTurn(Rig rig, int launches) {
    List<String> options = List.of("--tick-period=" + tickMillis);
    try (Child server = rig.server("emergency-stop");
        Child guard = rig.guard(FLOOR_WARMING_ROUNDS + ROUNDS, RUN_MILLIS)) {
      collect(guard, server, FLOOR_WARMING_ROUNDS, ROUNDS, floor);
    }
    try (Child server = rig.server("emergency-stop");
        Child belay =
            rig.run(
                options, rounds(WARMING_ROUNDS, WARMING_RUN_MILLIS), rounds(ROUNDS, RUN_MILLIS))) {
      collect(belay, server, WARMING_ROUNDS, ROUNDS, warm);
    }
    for (int i = 0; i < launches; i++) {
      try (Child server = rig.server("emergency-stop");
          Child belay = rig.run(options, rounds(1, FIRST_RUN_MILLIS))) {
        collect(belay, server, 0, 1, first);
      }
    }
  }

  /** The manual's guard over one goal. */
  static String guardedGoal(String qos, int order) {
    return """
        <ReactiveSequence>%s<ScriptCondition code='!pressed'/>
          <RosAction action_name='/bench' type='example_interfaces/action/Fibonacci' goal.order='%d'/>
        </ReactiveSequence>"""
        .formatted(read(qos), order);
  }

  private static String read(String qos) {
    return "<RosReadTopic topic_name='/estop' type='std_msgs/msg/Bool' message.data='{pressed}' "
        + qos
        + "/>";
  }

  private static String rounds(int rounds, int runMillis) {
    return """
        <Repeat num_cycles='%d'><Sequence>
          <ReactiveSequence>
            %s<Precondition if='!pressed' else='RUNNING'><AlwaysSuccess/></Precondition>
          </ReactiveSequence>
          <ForceSuccess>%s</ForceSuccess><WaitForGoalsToStop/><Sleep msec='2'/>
        </Sequence></Repeat>"""
        .formatted(rounds, read(LATCHED), guardedGoal(LATCHED, runMillis));
  }

  private static void collect(Child client, Child server, int skipped, int rounds, Samples into) {
    client.awaitExit();
    for (int round = -skipped; round < rounds; round++) {
      Child.Times times = server.awaitTimes("round ");
      if (round >= 0) {
        into.add(times.second() - times.first());
      }
    }
  }

  @Override
  public List<Object> cells() {
    return List.of(title(), floor, warm, warm.times(floor), first, "", "");
  }
}
