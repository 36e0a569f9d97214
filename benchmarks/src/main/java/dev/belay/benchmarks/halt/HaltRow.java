package dev.belay.benchmarks.halt;

import dev.belay.benchmarks.halt.HaltCase.Twist;
import java.util.List;
import java.util.Locale;

/** One case's times, gathered over several turns. */
final class HaltRow {
  private final HaltCase halt;
  private final boolean frozen;
  private final HaltTimes floor = new HaltTimes();
  private final HaltTimes warm = new HaltTimes();
  private final HaltTimes first = new HaltTimes();

  HaltRow(HaltCase halt) {
    this.halt = halt;
    this.frozen = halt.twist() == Twist.FROZEN_SERVER;
  }

  void takeTurn(Rig rig, int launches) {
    int rounds = halt.stopMillis() > 0 || frozen ? 12 : 50;
    if (!frozen) {
      floor.addFloor(rig, halt, rounds);
    }
    warm.addWarm(rig, halt, rounds);
    for (int i = 0; i < launches; i++) {
      first.addFirst(rig, halt);
    }
  }

  List<Object> cells() {
    String ratio =
        frozen
            ? ""
            : String.format(
                Locale.ROOT,
                "%.2f",
                warm.arrival().medianMillis() / floor.arrival().medianMillis());
    return List.of(
        halt.title(),
        floor.arrival(),
        warm.arrival(),
        ratio,
        first.arrival(),
        warm.blocked(),
        first.blocked());
  }
}
