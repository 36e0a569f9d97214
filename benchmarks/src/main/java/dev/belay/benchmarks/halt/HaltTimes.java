package dev.belay.benchmarks.halt;

import dev.belay.benchmarks.halt.HaltCase.Twist;

/** From the start of a halt to its last cancel's arrival, and to the end of its tick. */
record HaltTimes(Samples arrival, Samples blocked) {
  /** Long enough for the guardian to have started, as it has on a robot that is under way. */
  private static final int FIRST_RUN_MILLIS = 1_000;

  private static final int WARM_RUN_MILLIS = 20;

  HaltTimes() {
    this(new Samples(), new Samples());
  }

  /** Adds the one halt of a fresh JVM. */
  void addFirst(Rig rig, HaltCase halt) {
    try (Child server = rig.server(halt);
        Child belay = rig.run(halt, 1, FIRST_RUN_MILLIS, server)) {
      collect(halt, belay, server, 0, 1);
    }
  }

  /** Adds halts of one JVM, after as many again that warm it. */
  void addWarm(Rig rig, HaltCase halt, int rounds) {
    try (Child server = rig.server(halt);
        Child belay = rig.run(halt, 2 * rounds, WARM_RUN_MILLIS, server)) {
      collect(halt, belay, server, rounds, rounds);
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
