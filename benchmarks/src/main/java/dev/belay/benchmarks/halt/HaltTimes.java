package dev.belay.benchmarks.halt;

import dev.belay.benchmarks.halt.HaltCase.Twist;

/** From the start of a halt to its last cancel's arrival, and to the end of its tick. */
record HaltTimes(Samples arrival, Samples blocked) {
  /** Long enough for the guardian to have started, as it has on a robot that is under way. */
  private static final int FIRST_RUN_MILLIS = 1_000;

  private static final int WARM_RUN_MILLIS = 20;

  /** HotSpot compiles a method after some 250 calls. */
  private static final int WARMING_GOALS = 400;

  /** The client asks for one result in this time. Faster rounds would leave a backlog. */
  private static final int MILLIS_PER_GOAL = 2;

  HaltTimes() {
    this(new Samples(), new Samples());
  }

  /** Adds the one halt of a fresh JVM. */
  void addFirst(Rig rig, HaltCase halt) {
    try (Child server = rig.server(halt);
        Child belay = rig.run(halt.rounds(1, FIRST_RUN_MILLIS, server))) {
      collect(halt, belay, server, 0, 1);
    }
  }

  /** Adds halts of one JVM, after enough that it has compiled their code. */
  void addWarm(Rig rig, HaltCase halt, int rounds) {
    int warming = WARMING_GOALS / halt.goals();
    try (Child server = rig.server(halt);
        Child belay =
            rig.run(
                halt.hurried().rounds(warming, MILLIS_PER_GOAL * halt.goals(), server),
                halt.rounds(rounds, WARM_RUN_MILLIS, server))) {
      collect(halt, belay, server, warming, rounds);
    }
  }

  /** Adds halts of the bare client, after a few that warm it. */
  void addFloor(Rig rig, HaltCase halt, int rounds) {
    int warming = 5;
    try (Child server = rig.server(halt);
        Child floor = rig.floor(halt, warming + rounds)) {
      collect(halt, floor, server, warming, rounds);
    }
  }

  private void collect(HaltCase halt, Child client, Child server, int skipped, int rounds) {
    client.awaitExit();
    for (int round = -skipped; round < rounds; round++) {
      Child.Times tick = client.awaitTimes("halt ");
      long lastCancel = server.awaitTimes("round ").second();
      if (round >= 0) {
        blocked.add(tick.second() - tick.first());
        if (halt.twist() != Twist.FROZEN_SERVER) {
          arrival.add(lastCancel - tick.first());
        }
      }
    }
  }
}
