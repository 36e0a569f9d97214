package dev.belay.benchmarks.halt;

import dev.belay.benchmarks.halt.HaltCase.Twist;
import java.util.List;

/** One case's times, gathered over several turns. */
final class HaltRow implements Row {
  private final HaltCase halt;
  private final boolean frozen;
  private final HaltTimes floor = new HaltTimes();
  private final HaltTimes warm = new HaltTimes();
  private final HaltTimes first = new HaltTimes();

  HaltRow(HaltCase halt) {
    this.halt = halt;
    this.frozen = halt.twist() == Twist.FROZEN_SERVER;
  }

  @Override
  public String title() {
    return halt.title();
  }

  @Override
  public void takeTurn(Rig rig, int launches) {
    int rounds = halt.stopMillis() > 0 || frozen ? 12 : 50;
    if (!frozen) {
      floor.addFloor(rig, halt, rounds);
    }
    warm.addWarm(rig, halt, rounds);
    for (int i = 0; i < launches; i++) {
      first.addFirst(rig, halt);
    }
  }

  @Override
  public List<Object> cells() {
    String ratio = frozen ? "" : warm.arrival().times(floor.arrival());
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
